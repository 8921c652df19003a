#include <algorithm>
#include <weft/base/error.hpp>
#include <weft/systemc/address_map.hpp>

namespace weft {

AddressMap::Range AddressMap::Region::visible(Range at_target) const {
  return {std::max(at_target.first, offset), std::min(at_target.last, to_target(range.last))};
}

void AddressMap::add(std::uint64_t base, std::uint64_t size, Node node, std::uint64_t offset) {
  if (size == 0 || size - 1 > ~std::max(base, offset)) {
    throw InputError(
        "the region of {:#x} bytes at {:#x} for node {} is empty or passes the last address; "
        "change its size",
        size, base, raw(node));
  }
  const Range range{base, base + (size - 1)};
  const auto next = first_above(range.last);
  if (next != regions_.begin() && next[-1].range.last >= base) {
    throw InputError("{:#x} to {:#x} for node {} overlaps {:#x} to {:#x} for node {}; move one",
                     base, range.last, raw(node), next[-1].range.first, next[-1].range.last,
                     raw(next[-1].node));
  }
  regions_.insert(next, {range, node, offset});
}

const AddressMap::Region* AddressMap::find(std::uint64_t address) const {
  const auto next = first_above(address);
  return next != regions_.begin() && address <= next[-1].range.last ? &next[-1] : nullptr;
}

AddressMap::Range AddressMap::gap_around(std::uint64_t address) const {
  const auto next = first_above(address);
  Range gap;
  if (next != regions_.begin()) gap.first = next[-1].range.last + 1;
  if (next != regions_.end()) gap.last = next->range.first - 1;
  return gap;
}

std::vector<AddressMap::Region>::const_iterator AddressMap::first_above(
    std::uint64_t address) const {
  return std::partition_point(regions_.begin(), regions_.end(),
                              [&](const Region& region) { return region.range.first <= address; });
}

}  // namespace weft
