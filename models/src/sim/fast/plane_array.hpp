#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace weft::detail {

/// Zeroed memory that is aligned for vectors, for std::free.
void* allocate_planes(std::size_t bytes);

/// Asks the cache for an array. Out of line, GCC would drop this as having no effect.
template <typename T>
[[gnu::always_inline]] inline void prefetch_lines(const T* first, std::size_t count) {
  constexpr std::size_t kLine = 64;
#pragma GCC unroll 4
  for (std::size_t byte = 0; byte < count * sizeof(T); byte += kLine)
    __builtin_prefetch(reinterpret_cast<const char*>(first) + byte);
}

/// An array from allocate_planes. T needs no more construction than zero bytes.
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

}  // namespace weft::detail
