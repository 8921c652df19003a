#include "routing/tags.hpp"

#include <algorithm>
#include <weft/base/bits.hpp>

namespace weft::detail {

Tag xor_tag_of(const StagedNetwork& network, Node source, Tag destination_tag) {
  Tag tag = 0;
  follow_tag(network, source, destination_tag,
             [&](std::uint32_t column, std::uint32_t in, std::uint32_t out) {
               tag |= Tag{in ^ out} << network.stage_number(column);
             });
  return tag;
}

Tag make_tag(const StagedNetwork& network, TagKind kind, Node source, Node destination) {
  const Tag tag = network.destination_tag(source, destination);
  return kind == TagKind::destination ? tag : xor_tag_of(network, source, tag);
}

std::vector<Node> reached_by(const StagedNetwork& network, TagKind kind, Node source, Tag tag,
                             Tag mask) {
  std::vector<std::uint32_t> positions{raw(source)};
  for (std::uint32_t column = 0; column < network.columns(); ++column) {
    const std::uint32_t stage = network.stage_number(column);
    for (std::size_t i = 0, count = positions.size(); i < count; ++i) {
      const std::uint32_t in = network.links(column)[positions[i]];
      positions[i] = (kind == TagKind::destination ? in & ~1U : in) ^ bit_at(tag, stage);
      if (bit_at(mask, stage) != 0) positions.push_back(positions[i] ^ 1);
    }
  }
  std::vector<Node> outputs;
  outputs.reserve(positions.size());
  for (const std::uint32_t position : positions)
    outputs.push_back(Node{network.links(network.columns())[position]});
  std::sort(outputs.begin(), outputs.end());
  return outputs;
}

}  // namespace weft::detail
