#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>
#include <weft/analysis/path_table.hpp>

namespace weft {

/// The switches of a multistage network that are stuck in one state, or dead.
class Faults {
 public:
  /// The state that a switch is stuck in; none if it is dead.
  using Fault = std::optional<SwitchState>;

  /// Gives a switch this fault, in place of any other.
  void add(SwitchPlace place, Fault fault) { faults_[place] = fault; }

  /// Reads `STAGE:SWITCH=STATE` or `STAGE:SWITCH=dead`; without the `=` part the switch is dead.
  void add(const StagedNetwork& network, std::string_view text);

  /// Whether every switch works.
  bool empty() const { return faults_.empty(); }
  /// Each faulty switch, with its fault.
  const std::map<SwitchPlace, Fault>& all() const { return faults_; }

  /// Whether a path can still cross this column in that way.
  bool allow(std::uint32_t column, Crossing crossing) const {
    const auto found = faults_.find({column, crossing.switch_number()});
    return found == faults_.end() ||
           (found->second &&
            selected_input(*found->second, crossing.out() % 2) == crossing.in() % 2);
  }

  /// Whether the path of this destination tag is whole.
  bool allow(const StagedNetwork& network, Node source, Tag tag) const;

 private:
  std::map<SwitchPlace, Fault> faults_;
};

/// Every pair that has no path, for the faults or for the wiring itself.
std::vector<Pair> lost_pairs(const StagedNetwork& network, const Faults& faults);

}  // namespace weft
