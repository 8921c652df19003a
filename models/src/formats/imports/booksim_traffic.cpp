// A BookSim2 config's traffic, as a workload.
#include <fmt/format.h>

#include <array>
#include <map>
#include <numeric>
#include <weft/traffic/packet.hpp>

#include "base/text.hpp"
#include "formats/imports/booksim_config.hpp"
#include "traffic/size_mix.hpp"

namespace weft::detail {
namespace {

constexpr std::uint32_t kMostClasses = 256;

// `name(a,{b,c})`.
struct Call {
  std::string name;
  std::vector<std::string> arguments;

  explicit Call(std::string_view text) : name(canonical_name(text.substr(0, text.find('(')))) {
    const std::size_t open = text.find('(');
    if (open != std::string_view::npos && !text.ends_with("()")) {
      arguments =
          booksim_items(fmt::format("{{{}}}", text.substr(open + 1, text.rfind(')') - open - 1)));
    }
  }
};

// Of one class; weft's classes would share one pattern and one load, so it has no use for them
// here.
Call of_first_class(BookSimConfig& config, const std::string& key, std::string_view otherwise,
                    std::uint32_t classes) {
  const auto values = config.list(key, otherwise, classes);
  if (std::count(values.begin(), values.end(), values[0]) != classes)
    config.approximate(key, "every class is as the first");
  return Call(values[0]);
}

std::uint32_t packet_flits(BookSimConfig& config, const std::string& key, double flits) {
  if (flits < 1 || flits > Packet::kMaxFlits || flits != static_cast<std::uint32_t>(flits))
    config.refuse(key,
                  fmt::format("{} is not a size; use 1 to {} flits", flits, Packet::kMaxFlits));
  return static_cast<std::uint32_t>(flits);
}

double first_of(BookSimConfig& config, const std::string& key, std::string_view otherwise) {
  return config.reals(key, config.list(key, otherwise, 1)[0]).front();
}

double injection_rate(BookSimConfig& config, std::string_view text, double mean_flits) {
  const double rate = config.reals("injection_rate", text).front();
  if (rate < 0) config.refuse("injection_rate", "it is negative; use a rate such as 0.1");
  return config.number("injection_rate_uses_flits", 0) != 0 ? rate / mean_flits : rate;
}

// Both of these set the sizes, and return the flits that a node offers in a cycle.

double map_open_loop(BookSimConfig& config, Workload& workload, std::uint32_t classes) {
  const auto sizes = config.list("packet_size", "1", classes);
  const auto size_rates = config.list("packet_size_rate", "1", classes);
  const auto rates = config.list("injection_rate", "0.1", classes);
  std::map<std::uint32_t, double> packets_a_cycle;
  for (std::uint32_t index = 0; index < classes; ++index) {
    const auto flits = config.reals("packet_size", sizes[index]);
    auto weights = config.reals("packet_size_rate", size_rates[index]);
    weights.resize(flits.size(), double{weights.back()});
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (total <= 0 || *std::min_element(weights.begin(), weights.end()) < 0)
      config.refuse("packet_size_rate", "use weights of 0 or more, and one above 0");
    const double rate = injection_rate(
        config, rates[index],
        std::inner_product(flits.begin(), flits.end(), weights.begin(), 0.0) / total);
    for (std::size_t i = 0; i < flits.size(); ++i)
      packets_a_cycle[packet_flits(config, "packet_size", flits[i])] += rate * weights[i] / total;
  }
  double load = 0;
  for (const auto& [flits, rate] : packets_a_cycle) {
    load += flits * rate;
    if (rate > 0) workload.packet_sizes.push_back({flits, rate});
  }
  if (workload.packet_sizes.size() < 2) {
    workload.packet_flits = workload.packet_sizes.empty() ? packets_a_cycle.begin()->first
                                                          : workload.packet_sizes[0].flits;
    workload.packet_sizes.clear();
  }
  return load;
}

double map_reads_and_writes(BookSimConfig& config, Workload& workload) {
  const double writes = first_of(config, "write_fraction", "0.5");
  if (writes < 0 || writes > 1) config.refuse("write_fraction", "use a share from 0 to 1");
  double mean_flits = 0;
  std::uint32_t all_flits = 0;
  for (const auto& [kind, share] : {std::pair("read", 1 - writes), std::pair("write", writes)}) {
    const auto size = [&config, name = std::string(kind)](const char* part) {
      return packet_flits(config, name + part, first_of(config, name + part, "1"));
    };
    all_flits += size("_request_size") + size("_reply_size");
    if (share == 0) continue;
    mean_flits += share * (size("_request_size") + size("_reply_size"));
    workload.packet_sizes.push_back({size("_request_size"), share});
    workload.reply_flits.push_back(size("_reply_size"));
  }
  // BookSim2 limits the requests only in batches.
  workload.outstanding = config.name("sim_type", "latency") == "batch"
                             ? config.number("max_outstanding_requests", 0)
                             : 0;
  config.approximate("use_read_write", "requests and replies share all VCs");
  const std::uint32_t exchange_flits = all_flits / 2;
  return mean_flits *
         injection_rate(config, config.list("injection_rate", "0.1", 1)[0], exchange_flits);
}

void map_hotspots(BookSimConfig& config, const Call& call, Description& description) {
  auto nodes = config.reals("traffic", call.arguments.empty() ? "-1" : call.arguments[0]);
  auto weights = config.reals("traffic", call.arguments.size() < 2 ? "1" : call.arguments[1]);
  weights.resize(nodes.size(), double{weights.back()});
  if (*std::min_element(nodes.begin(), nodes.end()) < 0)
    config.approximate("traffic", "node 0 in place of a random hotspot");
  std::vector<std::string> spots;
  spots.reserve(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i)
    spots.push_back(fmt::format("{}:{}", std::max(nodes[i], 0.0), weights[i]));
  config.map("traffic", description, "traffic", "hotspot");
  config.map("traffic", description, "hotspots", fmt::format("{}", fmt::join(spots, ",")));
  config.map("traffic", description, "hotspot-share", "1");
}

struct PatternName {
  std::string_view name;
  std::string_view pattern;
};

constexpr auto kPatterns = std::to_array<PatternName>({
    {"uniform", "uniform"},
    {"bitcomp", "bit-complement"},
    {"bitrev", "bit-reverse"},
    {"transpose", "transpose"},
    {"shuffle", "shuffle"},
    {"tornado", "tornado"},
    {"neighbor", "neighbor"},
    {"randperm", "random-permutation"},
    {"hotspot", "hotspot"},
});

void map_pattern(BookSimConfig& config, const Call& call, bool on_grid, Description& description) {
  const PatternName* const known = find_named(kPatterns, call.name);
  if (known == nullptr) {
    config.refuse("traffic",
                  fmt::format("weft has no pattern {}; {}, or give --traffic-matrix "
                              "with traffic=uniform",
                              quote(call.name), suggest(call.name, names_of(kPatterns))));
  }
  if (call.name == "hotspot") return map_hotspots(config, call, description);
  config.map("traffic", description, "traffic", std::string(known->pattern));
  if (call.name == "randperm") config.approximate("traffic", "a permutation that --seed picks");
  if ((call.name == "tornado" || call.name == "neighbor") && !on_grid)
    config.approximate("traffic", "the nodes count as one ring");
}

void map_injection(BookSimConfig& config, const Call& call, double packets_a_cycle,
                   Workload& workload) {
  if (call.name == "bernoulli") return;
  if (call.name != "on-off")
    config.refuse("injection_process", "it is not a process; use bernoulli or on_off");
  const auto parameter = [&](std::size_t index, const std::string& key, double otherwise) {
    return index < call.arguments.size()
               ? config.reals("injection_process", call.arguments[index]).front()
               : config.real(key, otherwise);
  };
  // The one that is negative follows from the others and the mean rate.
  const double alpha = parameter(0, "burst_alpha", 0.5);
  const double beta = parameter(1, "burst_beta", 0.5);
  const double off_for_on = parameter(2, "burst_r1", -1) / packets_a_cycle - 1;
  workload.burst_alpha = alpha < 0 ? beta / off_for_on : alpha;
  workload.burst_beta = beta < 0 ? alpha * off_for_on : beta;
  for (const double chance : {*workload.burst_alpha, *workload.burst_beta}) {
    if (!(chance > 0 && chance <= 1)) {
      config.refuse("injection_process",
                    "give two of burst_alpha, burst_beta and burst_r1, so that the first two come "
                    "out above 0 and at most 1");
    }
  }
}

}  // namespace

void map_booksim_traffic(BookSimConfig& config, bool on_grid, Description& description) {
  Workload& workload = description.workload;
  const std::uint32_t classes = config.number("classes", 1, 1);
  if (classes > kMostClasses) config.refuse("classes", fmt::format("use up to {}", kMostClasses));
  if (classes > 1) config.approximate("classes", "one mix of their packets, on all VCs");
  map_pattern(config, of_first_class(config, "traffic", "uniform", classes), on_grid, description);

  double load = first_of(config, "use_read_write", "0") != 0
                    ? map_reads_and_writes(config, workload)
                    : map_open_loop(config, workload, classes);
  const SizeMix sizes(workload.sizes());
  const double flits = sizes.mean(sizes.flits()) + sizes.mean(workload.reply_flits);
  map_injection(config, of_first_class(config, "injection_process", "bernoulli", classes),
                load / flits, workload);

  if (const std::uint32_t subnets = config.number("subnets", 1, 1); subnets > 1) {
    load /= subnets;
    config.approximate("subnets", "one of them, with its share of the load");
  }
  if (load > 1)
    config.approximate("injection_rate", "one flit a cycle, the most that a node sends");
  config.map("injection_rate", description, "load", fmt::format("{}", std::min(load, 1.0)));

  if (config.name("seed", "1") == "time") {
    config.approximate("seed", "seed 1");
  } else {
    workload.seed = config.number("seed", 1);
  }
  if (const std::string kind = config.name("sim_type", "latency"); kind != "latency")
    config.approximate("sim_type", "a steady run, until it converges or saturates");
}

}  // namespace weft::detail
