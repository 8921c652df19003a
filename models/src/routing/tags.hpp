#pragma once

#include <cstdint>
#include <vector>
#include <weft/topology/staged.hpp>

namespace weft::detail {

enum class TagKind {
  destination,   ///< stage i leaves by the lower output when bit i is 1
  exclusive_or,  ///< stage i exchanges when bit i is 1
};

/// Calls `visit(column, in, out)` with the positions at which a destination tag enters and leaves
/// each column, and returns the output that it reaches.
template <typename Visit>
Node follow_tag(const StagedNetwork& network, Node source, Tag tag, Visit visit) {
  std::uint32_t position = raw(source);
  for (std::uint32_t column = 0; column < network.columns(); ++column) {
    const std::uint32_t in = network.links(column)[position];
    position = (in & ~1U) | static_cast<std::uint32_t>(tag >> network.stage_number(column) & 1);
    visit(column, in, position);
  }
  return Node{network.links(network.columns())[position]};
}

/// The XOR tag that takes the same path as a destination tag.
Tag xor_tag_of(const StagedNetwork& network, Node source, Tag destination_tag);

Tag make_tag(const StagedNetwork& network, TagKind kind, Node source, Node destination);

/// The outputs that a tag reaches, sorted, when the stages in `mask` broadcast.
std::vector<Node> reached_by(const StagedNetwork& network, TagKind kind, Node source, Tag tag,
                             Tag mask);

}  // namespace weft::detail
