#include <weft/analysis/faults.hpp>
#include <weft/base/error.hpp>

#include "base/text.hpp"
#include "fabric/switch_fabric.hpp"
#include "topology/staged_reach.hpp"

namespace weft {

using namespace detail;

namespace {

Faults::Fault parse_fault(std::string_view text) {
  const std::string name = canonical_name(text);
  if (name == "dead") return std::nullopt;
  std::vector<std::string> names{"dead"};
  for (std::uint8_t code = 0; code < 4; ++code) {
    names.emplace_back(to_string(SwitchState{code}));
    if (name == canonical_name(names.back())) return SwitchState{code};
  }
  throw InputError("{} is not a fault; {}", quote(text), suggest(name, names));
}

}  // namespace

void Faults::add(const StagedNetwork& network, std::string_view text) {
  const auto parts = split(text, ":=");
  const auto stage = parse_unsigned(parts[0]);
  const auto number =
      parts.size() >= 2 && parts.size() <= 3 ? parse_unsigned(parts[1]) : std::nullopt;
  if (!stage || !number) {
    throw InputError(
        "{} is not a fault; write STAGE:SWITCH=STATE or STAGE:SWITCH=dead, as in 1:2=straight",
        quote(text));
  }
  if (*number >= network.switches_in_column()) {
    throw InputError("there is no switch {}; use 0 to {}", *number,
                     network.switches_in_column() - 1);
  }
  const SwitchPlace place{network.column_of_stage(*stage), static_cast<std::uint32_t>(*number)};
  if (faults_.contains(place))
    throw InputError("stage {} switch {} has two faults; give it one", *stage, *number);
  add(place, parts.size() == 3 ? parse_fault(parts[2]) : std::nullopt);
}

bool Faults::allow(const StagedNetwork& network, Node source, Tag tag) const {
  bool whole = true;
  if (empty()) return whole;
  follow_tag(network, source, tag, [&](std::uint32_t column, std::uint32_t in, std::uint32_t out) {
    whole = whole && allow(column, {in, out});
  });
  return whole;
}

std::vector<Pair> lost_pairs(const StagedNetwork& network, const Faults& faults) {
  std::vector<Pair> lost;
  if (faults.empty() && network.paths() != StagedNetwork::Paths::incomplete) return lost;
  Reach reach(network);
  for (std::uint32_t column = network.columns(); column-- > 0;) {
    reach =
        reach.before(network, column, [&](std::uint32_t at, std::uint32_t in, std::uint32_t out) {
          return faults.allow(at, {in, out});
        });
  }
  for (std::uint32_t source = 0; source < network.ports(); ++source) {
    for (std::uint32_t output = 0; output < network.ports(); ++output) {
      if (!reach.reaches(source, Node{output})) lost.push_back({Node{source}, Node{output}});
    }
  }
  return lost;
}

}  // namespace weft
