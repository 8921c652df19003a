#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include <weft/topology/graph.hpp>

namespace weft {

/// Lines, rings, meshes, tori and hypercubes. Dimension 0 varies fastest in node numbers.
class Grid {
 public:
  /// A dimension as the constructor takes it.
  struct Extent {
    std::uint64_t size = 0;  ///< the nodes along it
    bool wraps = false;      ///< whether its ends are joined, as in a torus
  };

  /// A dimension has an up port and then a down port, or one port if its size is 2.
  struct Dimension {
    std::uint32_t size = 0;        ///< the nodes along it
    bool wraps = false;            ///< never for size 2, which has one link either way
    std::uint32_t stride = 0;      ///< between the numbers of neighboring nodes
    std::uint32_t first_port = 0;  ///< the number of its up port
    std::uint32_t first_bit = 0;   ///< of the coordinate in an address

    /// Where the node is along this dimension.
    std::uint32_t coordinate(Node node) const { return raw(node) / stride % size; }
    /// The port that leads to lower coordinates, or to higher ones.
    Port port(bool down) const { return Port{first_port + (down && size > 2 ? 1 : 0)}; }
  };

  /// Extents of size 1 are left out.
  explicit Grid(const std::vector<Extent>& extents);

  /// From the one that varies fastest.
  const std::vector<Dimension>& dimensions() const { return dimensions_; }
  /// The product of the sizes.
  std::uint32_t nodes() const { return nodes_; }
  /// Of each router, without those of its terminals.
  std::uint32_t ports() const { return ports_; }
  /// The width of an `address`.
  std::uint32_t address_bits() const { return address_bits_; }

  /// Whether it looks the same from every node.
  bool symmetric() const;

  /// The node's coordinates side by side, as a flit carries them.
  std::uint32_t address(Node node) const;

  /// The next node up or down a dimension, or kNoNode past the edge.
  Node neighbor(Node node, const Dimension& dimension, bool down) const;

  /// "x+", "y-", and from the fourth dimension "d3+".
  std::string port_name(Port port) const;

  /// Its routers and links, with a terminal on each router.
  Graph graph() const;

 private:
  std::vector<Dimension> dimensions_;
  std::uint32_t nodes_ = 1;
  std::uint32_t ports_ = 0;
  std::uint32_t address_bits_ = 0;
};

}  // namespace weft
