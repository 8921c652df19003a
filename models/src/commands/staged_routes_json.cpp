#include "commands/staged_routes_report.hpp"
#include "fabric/switch_fabric.hpp"
#include "formats/reports/control_words.hpp"
#include "formats/text/json.hpp"

namespace weft::detail {
namespace {

// Beyond this, the words of all passes would dwarf the rest of the answer; --control-words writes
// them.
constexpr std::uint64_t kMaxListedSwitches = 1U << 26;

Json pair_json(Pair pair) {
  return {{"source", raw(pair.source)}, {"destination", raw(pair.destination)}};
}

Json path_json(const RoutePlan& plan, std::size_t pair) {
  const StagedNetwork& network = plan.network();
  Json path = pair_json(plan.pairs()[pair]);
  path["destination_tag"] = plan.destination_tag(pair);
  path["xor_tag"] = plan.xor_tag(pair);
  path["pass"] = plan.passes().colors[pair];
  if (!plan.faults().empty()) path["detour"] = plan.detoured(pair);
  Json& hops = path["hops"];
  for (std::uint32_t column = 0; column < network.columns(); ++column) {
    const Crossing crossing = plan.paths().at(column, pair);
    Json& hop = hops.emplace_back();
    hop["stage"] = network.stage_number(column);
    hop["switch"] = crossing.switch_number();
    hop["state"] = to_string(plan.state(column, pair));
    hop["line"] = network.line(column, crossing.out());
  }
  return path;
}

void add_lists(JsonObjectWriter& json, const StagedRoutes& report) {
  const RoutePlan& plan = report.plan;
  const StagedNetwork& network = plan.network();
  json.add_array("paths", plan.pairs().size(),
                 [&](std::size_t pair) { return path_json(plan, pair); });
  json.add_array("conflicts", plan.conflicts().size(), [&](std::size_t index) {
    return Json{{"stage", network.stage_number(plan.conflicts()[index].column)},
                {"switch", plan.conflicts()[index].number}};
  });
  json.add_array("passes", plan.passes().count, [&](std::size_t pass) {
    Json pairs = Json::array();
    for (const std::uint32_t pair : plan.pairs_in_pass(pass))
      pairs.push_back(pair_json(plan.pairs()[pair]));
    return pairs;
  });
  if (network.switches() * plan.passes().count <= kMaxListedSwitches) {
    json.add_array("settings", plan.passes().count, [&](std::size_t pass) {
      const Settings settings = plan.settings(pass);
      return Json{{"states", settings_letters(network, settings)},
                  {"control_word",
                   control_word_hex(SwitchFabric(plan.fabric()).control_map().pack(settings))}};
    });
  }
  const auto broadcasts = plan.broadcast_tags();
  json.add_array("broadcast_tags", broadcasts.size(), [&](std::size_t index) {
    const BroadcastTag& tag = broadcasts[index];
    return Json{{"source", raw(tag.source)},
                {"route", tag.xor_tag},
                {"mask", tag.mask},
                {"destination_tag", tag.destination_tag}};
  });
  json.add("mapping", or_null(plan.permutation()));
  json.add_array("lost", report.lost.size(),
                 [&](std::size_t index) { return pair_json(report.lost[index]); });
}

}  // namespace

void write_json(std::ostream& out, const StagedRoutes& report) {
  const RoutePlan& plan = report.plan;
  const StagedNetwork& network = plan.network();
  JsonObjectWriter json(out);
  json.add_all({{"fabric", plan.fabric().topology().name},
                {"ports", network.ports()},
                {"stages", network.columns()},
                {"unique_path", network.paths() == StagedNetwork::Paths::unique},
                {"control_bits", SwitchFabric(plan.fabric()).control_map().word_bits()},
                {"conflict_count", plan.conflicts().size()},
                {"pass_count", plan.passes().count},
                {"passes_proven", plan.passes().proven()},
                {"passes_lower_bound", plan.passes().lower_bound},
                {"lost_count", report.lost.size()}});
  if (report.detail != RouteDetail::summary) add_lists(json, report);
  if (const auto& check = report.check) {
    json.add("cosim", {{"cycles", check->cycles},
                       {"flits_compared", check->flits_compared},
                       {"mismatches", check->fault ? 1 : 0},
                       {"message", or_null(check->fault)}});
  }
  json.finish();
}

}  // namespace weft::detail
