#include "sim/fast/plane_array.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>
#include <weft/base/bits.hpp>

namespace weft::detail {

// With small pages, a large network spends much of its time translating addresses.
void* allocate_planes(std::size_t bytes) {
  constexpr std::size_t kVectorBytes = 64;
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t alignment = bytes >= kHugePage / 2 ? kHugePage : kVectorBytes;
  const std::size_t size = round_up(bytes + 1, alignment);
  void* const memory = std::aligned_alloc(alignment, size);
  if (memory == nullptr) throw std::bad_alloc();
  if (alignment == kHugePage) madvise(memory, size, MADV_HUGEPAGE);
  return std::memset(memory, 0, size);
}

}  // namespace weft::detail
