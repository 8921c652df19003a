#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>
#include <weft/base/random.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

struct Workload;

/// Chooses where each packet goes.
class Pattern {
 public:
  virtual ~Pattern() = default;

  /// Draws the node that the source's next packet goes to.
  virtual Node destination(Node source, Random& random) const = 0;

  /// The part of the source's packets that goes to this destination.
  virtual double share(Node source, Node destination) const = 0;

  /// The part of the load that this source offers, from 0 to 1.
  virtual double activity(Node /*source*/) const { return 1; }

  // The rest lets exact analyses skip the pairs that have no traffic.

  /// Whether every pair has the same share.
  virtual bool is_uniform() const { return false; }
  /// The only destinations of a source, if they are few; otherwise null.
  virtual const std::vector<Node>* destinations(Node /*source*/) const { return nullptr; }
  /// The destination of each source, if that never changes; otherwise null.
  virtual const Permutation* permutation() const { return nullptr; }
};

/// A pattern as `--traffic` takes it: a name, or a permutation such as "(0 2)(1 3)". The seed picks
/// a random permutation. Throws an OptionError if the text is neither.
std::shared_ptr<const Pattern> make_pattern(std::string_view name, const Topology& topology,
                                            std::uint64_t seed);

/// The workload's pattern or matrix, with its hotspots.
std::shared_ptr<const Pattern> make_pattern(const Workload& workload, const Topology& topology);

/// Each source sends only to its own entry of the permutation.
std::shared_ptr<const Pattern> make_pattern(Permutation permutation);

/// The permutation that `name` gives as a pattern. Throws an InputError if it gives none.
Permutation make_permutation(std::string_view name, const Topology& topology, std::uint64_t seed);

}  // namespace weft
