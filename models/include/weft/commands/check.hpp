#pragma once

#include <ostream>
#include <weft/analysis/deadlock.hpp>
#include <weft/formats/description.hpp>

namespace weft {

/// The answer of `weft check`.
struct CheckResult {
  Fabric fabric;  ///< as it was checked
  Verdict verdict;

  /// Whether every pair has a route, and the fabric is proven free of deadlock.
  bool passed() const { return verdict.deadlock_free == true && verdict.unreachable == 0; }
};

/// Checks the routes of a fabric, even of one that weft would refuse to run.
CheckResult run_check(const Description& description);

/// What `weft check` prints, without and with `--json`.
void print_text(std::ostream& out, const CheckResult& result);
void print_json(std::ostream& out, const CheckResult& result);

}  // namespace weft
