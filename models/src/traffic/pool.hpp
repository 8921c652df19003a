#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace weft::detail {

/// Items under small numbers, which are used again once released.
template <typename Item>
class Pool {
 public:
  std::uint32_t add(Item item) {
    if (free_.empty()) {
      items_.push_back(std::move(item));
      return static_cast<std::uint32_t>(items_.size() - 1);
    }
    const std::uint32_t number = free_.back();
    free_.pop_back();
    items_[number] = std::move(item);
    return number;
  }

  Item& operator[](std::uint32_t number) { return items_[number]; }
  void release(std::uint32_t number) { free_.push_back(number); }

 private:
  std::vector<Item> items_;
  std::vector<std::uint32_t> free_;
};

}  // namespace weft::detail
