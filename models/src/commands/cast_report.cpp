#include <fmt/format.h>

#include <map>
#include <weft/commands/cast.hpp>

#include "base/text.hpp"
#include "formats/reports/text_table.hpp"
#include "formats/text/json.hpp"

namespace weft {

using namespace detail;

namespace {

constexpr std::size_t kMostListedSends = 10;
constexpr std::size_t kMostListedSteps = 128;
constexpr std::size_t kMostDrawnSends = 64;

// "cube_1", "x+", "pm2+0" or "port 3".
std::string direction_name(const Topology& topology, Port port) {
  if (raw(port) < topology.functions.size()) return topology.functions[raw(port)];
  if (!topology.grid) return fmt::format("port {}", raw(port));
  const bool is_cube = topology.grid->ports() == topology.grid->dimensions().size();
  return is_cube ? fmt::format("cube_{}", raw(port)) : topology.grid->port_name(port);
}

std::string step_table(const Topology& topology, const CastSchedule& schedule) {
  TextRows rows;
  for (auto first = schedule.sends.begin();
       first != schedule.sends.end() && rows.size() < kMostListedSteps;) {
    const auto end = std::find_if(first, schedule.sends.end(),
                                  [&](const CastSend& send) { return send.step != first->step; });
    const std::span sends(first, end);
    std::string list;
    for (const CastSend& send : sends.first(std::min(sends.size(), kMostListedSends)))
      list += fmt::format("{}>{} ", raw(send.from.router), raw(send.to));
    if (sends.size() > kMostListedSends)
      list += fmt::format("and {} more", sends.size() - kMostListedSends);
    rows.push_back({fmt::format("step {}", first->step)});
    if (schedule.model == CastModel::one_direction)
      rows.back().push_back(direction_name(topology, first->from.port));
    rows.back().push_back(list);
    first = end;
  }
  return aligned(rows) + (rows.size() < schedule.steps() ? "... (--json has it all)\n" : "");
}

class TreeDrawing {
 public:
  explicit TreeDrawing(const CastSchedule& schedule) : schedule_(schedule) {
    for (const CastSend& send : schedule.sends) children_[send.from.router].push_back(send.to);
  }

  // The first child of a router goes on along its line, and the others start lines below.
  std::string from(Node router, std::string indent) {
    const bool is_relay =
        router != schedule_.source &&
        !std::binary_search(schedule_.destinations.begin(), schedule_.destinations.end(), router);
    std::string text = is_relay ? fmt::format("({})", raw(router)) : std::to_string(raw(router));
    indent.append(text.size() + 1, ' ');
    const std::vector<Node>& children = children_[router];
    if (children.empty()) return text + '\n';
    for (const Node& child : children) {
      const bool is_last = &child == &children.back();
      text += &child == &children.front() ? (is_last ? " -- " : " +- ")
                                          : indent + (is_last ? "`- " : "+- ");
      text += from(child, indent + (is_last ? "   " : "|  "));
    }
    return text;
  }

 private:
  const CastSchedule& schedule_;
  std::map<Node, std::vector<Node>> children_;
};

std::string verdict(std::uint32_t found, std::uint32_t least, bool is_goal) {
  if (found == least) return fmt::format("{}, optimal", found);
  return is_goal ? fmt::format("{}, not proven optimal (at least {})", found, least)
                 : std::to_string(found);
}

}  // namespace

void print_text(std::ostream& out, const CastResult& result) {
  const auto& [topology, schedule, times] = result;
  out << fmt::format("{}: from {} to {}, {} model, by {}{}{}\n", topology.name,
                     raw(schedule.source), counted(schedule.destinations.size(), "node"),
                     to_string(schedule.model),
                     schedule.algorithm == CastAlgorithm::exact ? "exact search"
                                                                : to_string(schedule.algorithm),
                     schedule.order.empty() ? "" : " ", fmt::join(schedule.order, ","))
      << aligned({{"steps", verdict(schedule.steps(), schedule.least_steps,
                                    schedule.goal == CastGoal::steps)},
                  {"traffic", verdict(schedule.traffic(), schedule.least_traffic,
                                      schedule.goal == CastGoal::traffic)}});
  if (!schedule.sends.empty()) out << '\n' << step_table(topology, schedule);
  if (!schedule.sends.empty() && schedule.sends.size() <= kMostDrawnSends)
    out << '\n' << TreeDrawing(schedule).from(schedule.source, "");
  if (!times) return;
  const auto row = [](const char* name, double time) {
    return TextRows::value_type{name, fmt::format("{:.6g}", time)};
  };
  out << fmt::format("\nTransfer time on the longest path, of {}:\n", counted(times->hops, "link"))
      << aligned({row("store-and-forward", times->store_and_forward),
                  row("cut-through", times->cut_through), row("wormhole", times->wormhole),
                  row("circuit", times->circuit)});
}

void print_json(std::ostream& out, const CastResult& result) {
  const Topology& topology = result.topology;
  const CastSchedule& schedule = result.schedule;
  const std::optional<TransferTimes>& times = result.times;
  JsonObjectWriter writer(out);
  writer.add_all({{"fabric", topology.name},
                  {"source", raw(schedule.source)},
                  {"destinations", schedule.destinations},
                  {"model", to_string(schedule.model)},
                  {"algorithm", to_string(schedule.algorithm)},
                  {"minimize", schedule.goal == CastGoal::steps ? "steps" : "traffic"},
                  {"steps", schedule.steps()},
                  {"traffic", schedule.traffic()},
                  {"optimal", schedule.optimal()},
                  {"steps_lower_bound", schedule.least_steps},
                  {"traffic_lower_bound", schedule.least_traffic}});
  if (!schedule.order.empty()) writer.add("order", schedule.order);
  if (times) {
    writer.add("transfer", {{"hops", times->hops},
                            {"store_and_forward", times->store_and_forward},
                            {"cut_through", times->cut_through},
                            {"wormhole", times->wormhole},
                            {"circuit", times->circuit}});
  }
  writer.add_array("sends", schedule.sends.size(), [&](std::size_t index) {
    const CastSend& send = schedule.sends[index];
    return Json{{"step", send.step},
                {"from", raw(send.from.router)},
                {"to", raw(send.to)},
                {"direction", direction_name(topology, send.from.port)}};
  });
  writer.finish();
}

}  // namespace weft
