#include "formats/description/staged_toml.hpp"

#include <fmt/format.h>

#include "formats/text/toml_table.hpp"
#include "topology/functions.hpp"
#include "topology/permutation_text.hpp"
#include "topology/staged_reach.hpp"

namespace weft::detail {
namespace {

Permutation read_wiring(const std::optional<TomlValue>& value, std::uint32_t ports) {
  if (!value) return {};
  const std::string text = value->text();
  return value->located([&] { return parse_permutation(text, ports); });
}

std::uint32_t read_pair_bit(const std::optional<TomlValue>& value, std::uint32_t bits) {
  if (!value) return 0;
  const std::uint64_t bit = value->number();
  if (bit >= bits)
    throw InputError("{}: pair-bit: lines have bits 0 to {}; use one of those", value->origin(),
                     bits - 1);
  return static_cast<std::uint32_t>(bit);
}

}  // namespace

StagedNetwork read_staged(TomlTable& table) {
  const TomlValue ports_value = table.require("ports", "a line such as ports = 8");
  const std::uint64_t count = ports_value.number();
  const std::uint32_t bits = ports_value.located([&] {
    if (count > Reach::kMaxPorts)
      throw InputError("{} is over the limit of {} for your own wiring", count, Reach::kMaxPorts);
    return require_power_of_two(count, "a staged network");
  });
  const std::uint32_t ports = 1U << bits;

  const TomlValue stages_value = table.require("stage", "a [[stage]] section for each stage");
  std::vector<TomlTable> stages = stages_value.tables();
  if (stages.size() > StagedNetwork::kMaxStages) {
    throw InputError("{}: {} stages are over the limit of {}", stages_value.origin(), stages.size(),
                     StagedNetwork::kMaxStages);
  }
  const auto columns = static_cast<std::uint32_t>(stages.size());
  const auto read_stage = [&](std::uint32_t column) {
    TomlTable& keys = stages[column];
    StagedNetwork::Stage stage{columns - 1 - column, read_wiring(keys.take("wiring"), ports),
                               read_pair_bit(keys.take("pair-bit"), bits)};
    keys.finish();
    return stage;
  };
  StagedNetwork network(ports, columns, read_stage,
                        read_wiring(table.take("output-wiring"), ports));
  derive_tag_rule(network);
  return network;
}

std::string staged_toml(const StagedNetwork& network) {
  std::string text = fmt::format("ports = {}\noutput-wiring = [{}]\n", network.ports(),
                                 fmt::join(network.links(network.columns()), ", "));
  for (std::uint32_t column = 0; column < network.columns(); ++column) {
    text += fmt::format("\n[[stage]]\nwiring = [{}]\n", fmt::join(network.links(column), ", "));
  }
  return text;
}

}  // namespace weft::detail
