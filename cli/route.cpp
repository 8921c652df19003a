#include <fmt/format.h>

#include <iostream>
#include <weft/systemc/systemc_circuit.hpp>
#include <weft/testbenches/rtl_circuit.hpp>
#include <weft/traffic/pattern.hpp>

#include "base/files.hpp"
#include "check/route_check.hpp"
#include "command.hpp"
#include "formats/pictures/staged_picture.hpp"
#include "formats/reports/control_words.hpp"
#include "formats/reports/path_report.hpp"
#include "formats/text/pairs_text.hpp"
#include "progress.hpp"

namespace weft::cli {
namespace {

std::vector<Flag> staged_flags() {
  const std::string group = "Multistage networks";
  return {
      {"settings", "WORD",
       "The reverse: the mapping of a control word (0x.., 0b..), of letters S X U L, or of @FILE",
       group},
      {"fault", "STAGE:SWITCH=STATE", "A switch that is stuck in a state, or dead; may be repeated",
       group},
      {"control-words", "FILE", "Write the control word of each pass, for $readmemh", group},
      {"svg", "FILE", "Draw the network, its paths and its conflicts", group},
      {"draw", "", "Draw them in the terminal", group},
      {"cosim", "", "Drive the answer through the RTL", group},
      {"rtl", "DIR", "With --cosim, use this folder of edited RTL", group},
      {"all", "", "Print every path and conflict, however many", group},
      {"summary", "", "Print only the counts", group}};
}

std::vector<Pair> pairs_from(const Arguments& arguments, const Topology& topology,
                             std::uint64_t seed) {
  if ((arguments.operands.size() > 1 ? 1 : 0) + (arguments.has("permutation") ? 1 : 0) +
          (arguments.has("settings") ? 1 : 0) >
      1) {
    throw InputError("give only one of SRC:DST pairs, --permutation and --settings");
  }
  if (const auto argument = arguments.text("permutation")) {
    return pairs_of(parse_argument("--permutation", *argument, [&](const std::string& text) {
      return make_permutation(text, topology, seed);
    }));
  }
  std::vector<Pair> pairs;
  for (auto operand = arguments.operands.begin() + 1; operand != arguments.operands.end();
       ++operand) {
    const auto more = parse_argument(
        *operand, *operand, [&](const std::string& text) { return parse_pairs(topology, text); });
    pairs.insert(pairs.end(), more.begin(), more.end());
    require_pair_count(pairs.size());
  }
  return pairs;
}

RoutePlan plan_from(const Arguments& arguments, const Fabric& fabric,
                    const std::vector<Pair>& pairs) {
  Faults faults;
  for (const std::string& fault : arguments.all("fault"))
    parse_argument("--fault", fault,
                   [&](const std::string& text) { faults.add(fabric.staged(), text); });
  const auto settings = arguments.text("settings");
  if (!settings) return {fabric, pairs, faults};
  return {fabric,
          parse_argument("--settings", *settings,
                         [&](const std::string& text) { return parse_settings(fabric, text); }),
          faults};
}

RouteCheck check_on_rtl(const Arguments& arguments, const RoutePlan& plan) {
  if (plan.pairs().empty())
    throw OptionError("cosim",
                      "there is no path to check; give pairs, --permutation or --settings");
  const Fabric fabric = fabric_for_plan(plan);
  Progress progress;
  const auto folder = arguments.text("rtl");
  const auto rtl =
      make_rtl_circuit(fabric, {folder ? std::optional(read_rtl(fabric, *folder)) : std::nullopt,
                                RtlOptions::Build::automatic, false, [&] { progress.building(); }});
  return check_plan(plan, fabric, *make_systemc_circuit(fabric), *rtl);
}

int route_staged(const Arguments& arguments, const Fabric& fabric, const std::vector<Pair>& pairs) {
  using Detail = RouteReport::Detail;
  const RoutePlan plan = plan_from(arguments, fabric, pairs);
  RouteReport report{plan,
                     arguments.has("summary") ? Detail::summary
                     : arguments.has("all")   ? Detail::full
                                              : Detail::brief,
                     {},
                     {}};
  if (pairs.empty() && !arguments.has("settings"))
    report.all_lost = lost_pairs(fabric.staged(), plan.faults());
  const std::string drawing = arguments.has("draw") ? staged_text_drawing(plan) : "";
  if (const auto path = arguments.text("svg")) write_file(*path, staged_svg(plan));
  if (const auto path = arguments.text("control-words")) write_file(*path, control_word_file(plan));
  if (arguments.has("cosim") || arguments.has("rtl")) report.check = check_on_rtl(arguments, plan);

  arguments.json() ? report.print_json(std::cout) : report.print_text(std::cout);
  if (!drawing.empty() && !arguments.json()) std::cout << '\n' << drawing;
  return report.check && report.check->fault ? kFaultFound : kDone;
}

int run(const Arguments& arguments) {
  const Description description = arguments.description();
  const Topology topology = description.shaped_topology();
  const std::vector<Pair> pairs = pairs_from(arguments, topology, description.workload.seed);
  if (topology.staged) return route_staged(arguments, description.fabric(), pairs);

  for (const Flag& flag : staged_flags()) {
    if (arguments.has(flag.name))
      throw OptionError(
          flag.name,
          fmt::format("{} is not a multistage network; leave the option out", topology.name));
  }
  if (pairs.empty())
    throw InputError("there is nothing to route; add pairs such as 0:5, or --permutation");
  if (!topology.functions.empty() && description.hardware.routing.empty()) {
    print_recirculations(std::cout, topology, pairs, arguments.json());
  } else {
    print_router_paths(std::cout, description.fabric_for_analysis(), pairs,
                       description.workload.seed, arguments.json());
  }
  return kDone;
}

}  // namespace

Command route_command() {
  return {
      "route",
      "Show tags, paths, switch states, conflicts and passes",
      "FABRIC [SRC:DST[,DST]...]",
      ~std::size_t{0},
      "  weft route omega:8 0b101:0b011 0b011:0b010 --draw\n  weft route benes:16 "
      "--permutation bit-reverse --cosim\n"
      "  weft route omega:8 2:0b1xx --svg broadcast.svg\n  weft route omega:8 --fault "
      "1:2=dead\n  weft route shuffle-exchange:8 1:6",
      std::vector<Flag>{
          {"permutation", "P", "A list, cycles, a function's name, random-permutation, or @FILE"},
          {"seed", "N", "Seed of random-permutation, and of a routing's random choices [1]"}} +
          staged_flags() + hardware_flags(),
      run};
}

}  // namespace weft::cli
