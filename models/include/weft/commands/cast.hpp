#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <weft/analysis/cast.hpp>
#include <weft/formats/description.hpp>

namespace weft {

/// The options of `weft cast`.
struct CastOptions {
  CastRequest request{};
  /// A message whose time to cross the longest path of the schedule is wanted too.
  std::optional<Transfer> transfer{};
  /// Where to draw the tree of sends, and to write it for Graphviz; empty for nowhere.
  std::filesystem::path svg{};
  std::filesystem::path dot{};
};

/// The answer of `weft cast`.
struct CastResult {
  Topology topology;  ///< with its failures and its terminals
  CastSchedule schedule;
  std::optional<TransferTimes> times;  ///< if the options give a transfer
};

/// Schedules a broadcast or a multicast on a network of routers, and writes the pictures.
CastResult run_cast(const Description& description, const CastOptions& options = {});

/// What `weft cast` prints, without and with `--json`.
void print_text(std::ostream& out, const CastResult& result);
void print_json(std::ostream& out, const CastResult& result);

}  // namespace weft
