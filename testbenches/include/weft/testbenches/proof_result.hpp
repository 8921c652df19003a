#pragma once

#include <cstddef>
#include <string>

namespace weft {

/// How a proof ended. A cover is a situation that the RTL must be able to reach, which shows that
/// the assumptions of a proof have not ruled everything out.
enum class ProofVerdict {
  proven,     ///< for every cycle, by induction
  bounded,    ///< for the first cycles, as planned
  failed,     ///< a run from reset breaks an assertion
  vacuous,    ///< a cover cannot be reached, or nothing is asserted
  undecided,  ///< induction failed and no such run was found, or time ran out
  skipped,
};

/// The outcome of one proof of the RTL's assertions.
struct ProofResult {
  std::string name;
  std::string claim;  ///< what holds if it is proven, in words
  ProofVerdict verdict = ProofVerdict::undecided;
  std::string detail{};  ///< why it is not proven
  std::size_t assertions = 0;
  std::size_t covers = 0;
  std::string trace{};  ///< the run that fails, as VCD

  /// Whether the claim is true, for every cycle or for as many as were planned.
  bool holds() const { return verdict == ProofVerdict::proven || verdict == ProofVerdict::bounded; }
  /// Whether it was tried, and does not hold.
  bool is_fault() const { return !holds() && verdict != ProofVerdict::skipped; }
};

}  // namespace weft
