#include <algorithm>
#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>
#include <weft/topology/grid.hpp>

namespace weft {

Grid::Grid(const std::vector<Extent>& extents) {
  for (const Extent& extent : extents) {
    if (extent.size == 0) throw InputError("a size of 0 leaves no nodes; use 1 or more");
    if (extent.size > kMaxNodes / nodes_) {
      throw InputError("that is over the limit of {} nodes; use smaller sizes", kMaxNodes);
    }
    if (extent.size == 1) continue;
    const auto size = static_cast<std::uint32_t>(extent.size);
    dimensions_.push_back({size, extent.wraps && size > 2, nodes_, ports_, address_bits_});
    nodes_ *= size;
    ports_ += size > 2 ? 2 : 1;
    address_bits_ += detail::bits_for(size);
  }
  if (nodes_ < 2) throw InputError("a network needs at least 2 nodes; use a larger size");
}

bool Grid::symmetric() const {
  return std::all_of(dimensions_.begin(), dimensions_.end(), [](const Dimension& dimension) {
    return dimension.wraps || dimension.size == 2;
  });
}

std::uint32_t Grid::address(Node node) const {
  std::uint32_t address = 0;
  for (const Dimension& dimension : dimensions_) {
    address |= dimension.coordinate(node) << dimension.first_bit;
  }
  return address;
}

Node Grid::neighbor(Node node, const Dimension& dimension, bool down) const {
  const std::uint32_t here = dimension.coordinate(node);
  if (!dimension.wraps && here == (down ? 0 : dimension.size - 1)) return kNoNode;
  const std::uint32_t there = (here + (down ? dimension.size - 1 : 1)) % dimension.size;
  return Node{raw(node) + (there - here) * dimension.stride};
}

std::string Grid::port_name(Port port) const {
  std::size_t index = dimensions_.size() - 1;
  while (dimensions_[index].first_port > raw(port)) --index;
  std::string name = index < 3 ? std::string(1, "xyz"[index]) : fmt::format("d{}", index);
  if (dimensions_[index].size > 2) name += raw(port) == dimensions_[index].first_port ? '+' : '-';
  return name;
}

Graph Grid::graph() const {
  Graph graph;
  std::vector<Channel> channels;
  for (std::uint32_t node = 0; node < nodes_; ++node) {
    channels.assign(ports_, {});
    for (const Dimension& dimension : dimensions_) {
      for (const bool down : {false, true}) {
        const Node next = neighbor(Node{node}, dimension, down);
        if (next != kNoNode) channels[raw(dimension.port(down))] = {next, dimension.port(!down)};
      }
    }
    graph.add_router(channels);
  }
  graph.set_terminals_on_each_router(1);
  return graph;
}

}  // namespace weft
