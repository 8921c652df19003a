#pragma once

#include <ostream>
#include <span>

#include "yosys/prover.hpp"

namespace weft::detail {

void print_proofs(std::ostream& out, const Fabric& fabric, std::span<const ProofResult> results,
                  bool as_json);

}  // namespace weft::detail
