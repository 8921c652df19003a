#pragma once

#include <array>
#include <weft/sim/simulation.hpp>

#include "formats/text/json.hpp"

namespace weft::detail {

/// A member of Stalls, with its names in JSON and in text.
struct StallCause {
  const char* key;
  const char* words;
  std::uint64_t Stalls::*count;
};
inline constexpr auto kStallCauses =
    std::to_array<StallCause>({{"source", "at the source", &Stalls::source},
                               {"head_delay", "head delay", &Stalls::head_delay},
                               {"vc", "no free VC", &Stalls::vc},
                               {"credit", "next queue full", &Stalls::credit},
                               {"arbitration", "lost arbitration", &Stalls::arbitration}});

/// Every figure but the speed, under the keys of docs/simulating.md.
Json result_json(const SimResult& result);

}  // namespace weft::detail
