#pragma once

#include <chrono>
#include <string>

#include "yosys/proofs.hpp"

namespace weft::detail {

enum class Verdict {
  proven,     ///< for every cycle, by induction
  bounded,    ///< for the first cycles, as planned
  failed,     ///< a run from reset breaks an assertion
  vacuous,    ///< a cover cannot be reached, or nothing is asserted
  undecided,  ///< induction failed and no such run was found, or time ran out
  skipped,
};

struct ProofResult {
  std::string name;
  std::string claim;
  Verdict verdict = Verdict::undecided;
  std::string detail{};
  std::size_t assertions = 0;
  std::size_t covers = 0;
  std::string trace{};  ///< the run that fails, as VCD

  bool holds() const { return verdict == Verdict::proven || verdict == Verdict::bounded; }
  bool is_fault() const { return !holds() && verdict != Verdict::skipped; }
};

struct ProverOptions {
  /// How far to look for a run that fails, when induction does not succeed.
  std::uint32_t search_cycles = 24;
  std::chrono::seconds timeout{600};
};

/// Runs Yosys and z3. Throws an InputError if one is missing or fails.
ProofResult prove(const Proof& proof, const ProverOptions& options = {});

}  // namespace weft::detail
