#include "traffic/weighted_patterns.hpp"

#include <cmath>
#include <map>
#include <weft/base/error.hpp>

#include "base/text.hpp"
#include "traffic/weighted_choice.hpp"

namespace weft::detail {
namespace {

// Some nodes, in order, each with a weight.
struct Targets {
  std::vector<Node> nodes;
  WeightedChoice choice;

  void add(Node node, double weight) {
    if (weight <= 0) return;
    nodes.push_back(node);
    choice.add(weight);
  }
  Node draw(Random& random) const { return nodes[choice.draw(random)]; }
  double share(Node node) const {
    const auto found = std::lower_bound(nodes.begin(), nodes.end(), node);
    return found != nodes.end() && *found == node ? choice.share(found - nodes.begin()) : 0;
  }
};

class ByMatrix final : public Pattern {
 public:
  explicit ByMatrix(const TrafficMatrix& matrix) {
    for (const std::vector<double>& weights : matrix.weights) {
      Targets& row = rows_.emplace_back();
      for (std::uint32_t column = 0; column < weights.size(); ++column)
        row.add(Node{column}, weights[column]);
      largest_ = std::max(largest_, row.choice.total());
    }
    if (largest_ == 0 || !std::isfinite(largest_)) {
      throw OptionError("traffic-matrix",
                        "the entries add up to nothing, or to too much; give finite weights, some "
                        "above 0");
    }
  }
  Node destination(Node source, Random& random) const override {
    return rows_[raw(source)].nodes.empty() ? source : rows_[raw(source)].draw(random);
  }
  double share(Node source, Node destination) const override {
    return rows_[raw(source)].share(destination);
  }
  double activity(Node source) const override {
    return rows_[raw(source)].choice.total() / largest_;
  }
  const std::vector<Node>* destinations(Node source) const override {
    return &rows_[raw(source)].nodes;
  }

 private:
  std::vector<Targets> rows_;
  double largest_ = 0;
};

class WithHotspots final : public Pattern {
 public:
  WithHotspots(std::shared_ptr<const Pattern> others, Targets spots, double share)
      : others_(std::move(others)), spots_(std::move(spots)), share_(share) {}
  Node destination(Node source, Random& random) const override {
    return random.chance(share_) ? spots_.draw(random) : others_->destination(source, random);
  }
  double share(Node source, Node destination) const override {
    return share_ * spots_.share(destination) + (1 - share_) * others_->share(source, destination);
  }
  double activity(Node source) const override { return others_->activity(source); }

 private:
  std::shared_ptr<const Pattern> others_;
  Targets spots_;
  double share_;
};

Targets parse_hotspots(const Topology& topology, std::string_view text) {
  std::map<Node, double> weights;
  for (const auto& [node, weight] : weighted_items(text))
    weights[parse_node(topology, node)] += weight;
  Targets spots;
  for (const auto& [node, weight] : weights) spots.add(node, weight);
  if (spots.nodes.empty()) throw InputError("no node has a weight above 0; write 5, or 5:3,9:1");
  return spots;
}

}  // namespace

std::vector<std::pair<std::string_view, double>> weighted_items(std::string_view text) {
  std::vector<std::pair<std::string_view, double>> items;
  for (const std::string_view item : words(text, ", \t\n+")) {
    const auto parts = split(item, ":");
    const auto weight = parts.size() == 1 ? 1 : parts.size() == 2 ? parse_real(parts[1]) : -1;
    if (!weight || !(*weight >= 0 && *weight <= 1e15))
      throw InputError("{} has no valid weight; write a list such as 5:3,9:1", quote(item));
    items.emplace_back(parts[0], *weight);
  }
  return items;
}

std::shared_ptr<const Pattern> make_pattern(const TrafficMatrix& matrix, const Topology& topology) {
  const auto fits = [&](const auto& list) { return list.size() == topology.terminals(); };
  if (!fits(matrix.weights) || !std::all_of(matrix.weights.begin(), matrix.weights.end(), fits)) {
    throw OptionError(
        "traffic-matrix",
        fmt::format("the matrix has {}, and {} has {} nodes; give a row and a column for each node",
                    counted(matrix.weights.size(), "row"), topology.name, topology.terminals()));
  }
  return std::make_shared<ByMatrix>(matrix);
}

std::shared_ptr<const Pattern> with_hotspots(std::shared_ptr<const Pattern> others,
                                             const Topology& topology, std::string_view hotspots,
                                             double share) {
  require_range("hotspot-share", share, 0, 1);
  try {
    return std::make_shared<WithHotspots>(std::move(others), parse_hotspots(topology, hotspots),
                                          share);
  } catch (const InputError& error) {
    throw OptionError("hotspots", error.what());
  }
}

}  // namespace weft::detail
