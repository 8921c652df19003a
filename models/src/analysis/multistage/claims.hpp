#pragma once

#include <weft/analysis/path_table.hpp>

#include "fabric/switch_fabric.hpp"

namespace weft::detail {

/// What paths compete for. Crossing a column is a *claim*, and claims c and c ^ 1 cannot hold at
/// once: one output fed by both inputs, or one control bit with both values.
class Claims {
 public:
  /// The fabric must outlive the claims.
  explicit Claims(const SwitchFabric& fabric)
      : network_(fabric.staged()),
        shared_(fabric.control_map().field_bits() == 1 ? &fabric.control_map() : nullptr) {}

  std::size_t size() const {
    return shared_ != nullptr ? 2 * std::size_t{shared_->fields()} : 4 * network_.switches();
  }
  bool share_control_bits() const { return shared_ != nullptr; }

  std::size_t of(std::uint32_t column, Crossing crossing) const {
    if (shared_ == nullptr) return 2 * std::size_t{column} * network_.ports() + crossing.code();
    return 2 * std::size_t{shared_->field_of(network_.switch_index(column, crossing.out()))} +
           raw(crossing.state());
  }

 private:
  const StagedNetwork& network_;
  const ControlMap* shared_;
};

/// The switches at which paths from both inputs need one output, or that need another state than a
/// switch with the same control bit. Paths that go on together after a conflict are not counted
/// again.
std::vector<SwitchPlace> find_conflicts(const SwitchFabric& fabric, const PathTable& paths);

}  // namespace weft::detail
