#include <array>
#include <weft/formats/option_values.hpp>

namespace weft {
namespace {

template <auto Member>
constexpr Option traffic(std::string_view name, std::string_view value_name,
                         std::string_view help) {
  return {name,
          value_name,
          Option::Scope::traffic,
          help,
          [](Description& description, std::string_view text) {
            parse_into(description.workload.*Member, text);
          },
          nullptr};
}

constexpr auto kOptions = std::to_array<Option>({
    traffic<&Workload::traffic>(
        "traffic", "NAME",
        "uniform, adjacent, neighbor, tornado, random-permutation, or any permutation [uniform]"),
    traffic<&Workload::load>("load", "X",
                             "Flits a node a cycle, from 0 to 1 [sim: 0.1; cosim: varies]"),
    traffic<&Workload::packet_flits>("packet-flits", "N",
                                     "Flits in a packet [sim: 4; cosim: varies]"),
    traffic<&Workload::broadcast_share>(
        "broadcast-share", "X",
        "Share of packets that go to many, with --broadcast or --multicast [0.02]"),
    traffic<&Workload::seed>("seed", "N", "Seed of the traffic [1]"),
    traffic<&Workload::warmup>("warmup", "N", "Cycles before those that are measured"),
    traffic<&Workload::cycles>("cycles", "N",
                               "Cycles to measure [sim: until converged; cosim: 10000]"),
});

}  // namespace

std::span<const Option> traffic_options() { return kOptions; }

}  // namespace weft
