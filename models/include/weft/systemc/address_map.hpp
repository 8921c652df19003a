#pragma once

#include <cstdint>
#include <vector>
#include <weft/base/ids.hpp>

namespace weft {

/// Which node serves which addresses.
class AddressMap {
 public:
  /// Both ends are included.
  struct Range {
    std::uint64_t first = 0;
    std::uint64_t last = ~std::uint64_t{0};

    bool operator==(const Range&) const = default;
  };

  /// Addresses that go to the target at one node.
  struct Region {
    Range range;
    Node node{};
    std::uint64_t offset = 0;  ///< the address that the target sees for `range.first`

    std::uint64_t to_target(std::uint64_t address) const { return address - range.first + offset; }
    std::uint64_t from_target(std::uint64_t address) const {
      return address - offset + range.first;
    }
    /// The part of the target's own range that this region shows; `first > last` if none.
    Range visible(Range at_target) const;
  };

  /// Throws an InputError if the region is empty, wraps around or overlaps another.
  void add(std::uint64_t base, std::uint64_t size, Node node, std::uint64_t offset = 0);

  /// Null if no region holds the address.
  const Region* find(std::uint64_t address) const;
  /// The addresses without a region around one that has none.
  Range gap_around(std::uint64_t address) const;

  /// In order of address.
  const std::vector<Region>& regions() const { return regions_; }

 private:
  std::vector<Region>::const_iterator first_above(std::uint64_t address) const;

  std::vector<Region> regions_;
};

}  // namespace weft
