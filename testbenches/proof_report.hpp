#pragma once

#include <ostream>
#include <span>
#include <weft/testbenches/prover.hpp>

namespace weft {

void print_proofs(std::ostream& out, const Fabric& fabric, std::span<const ProofResult> results,
                  bool as_json);

}  // namespace weft
