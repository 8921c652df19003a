#pragma once

#include <chrono>
#include <string>
#include <weft/testbenches/proof_result.hpp>

#include "yosys/proofs.hpp"

namespace weft::detail {

struct ProverOptions {
  /// How far to look for a run that fails, when induction does not succeed.
  std::uint32_t search_cycles = 24;
  std::chrono::seconds timeout{600};
};

/// Runs Yosys and z3. Throws a ToolError if one is missing or fails.
ProofResult prove(const Proof& proof, const ProverOptions& options = {});

}  // namespace weft::detail
