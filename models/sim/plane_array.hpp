#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace weft {

/// Zeroed memory that is aligned for vectors, for std::free.
void* allocate_planes(std::size_t bytes);

/// An array of that memory. T needs no more construction than zero bytes.
template <typename T>
class PlaneArray {
 public:
  explicit PlaneArray(std::size_t size)
      : data_(static_cast<T*>(allocate_planes(size * sizeof(T)))) {}

  T* data() const { return data_.get(); }
  T& operator[](std::size_t index) const { return data_.get()[index]; }

 private:
  struct Free {
    void operator()(T* data) const { std::free(data); }
  };

  std::unique_ptr<T, Free> data_;
};

}  // namespace weft
