#include <utility>
#include <weft/testbenches/rtl_circuit.hpp>

#include "fabric/router_fabric.hpp"
#include "sim/circuit/circuit_links.hpp"
#include "verilated/rtl_builds.hpp"

namespace weft {

using namespace detail;

namespace {

// Whether the whole network builds in a few seconds.
bool is_small(const Fabric& fabric) {
  if (!fabric.has_routers()) return fabric.staged().switches() <= 192;
  const Wiring& wiring = fabric.wiring();
  return std::size_t{wiring.routers()} * wiring.ports() * fabric.vcs() * wiring.ports() <= 800;
}

}  // namespace

RtlCircuit::RtlCircuit(const RtlOptions& options, std::vector<VerilatorUnit> units,
                       const std::vector<SourceFile>& benches)
    : traced_(options.trace) {
  VerilatorJob job{options.design->sources, options.design->headers, std::move(units),
                   options.trace,           options.on_build,        options.coverage};
  job.sources.insert(job.sources.end(), benches.begin(), benches.end());
  library_ = load_verilated(job);
}

harness::Instance& RtlCircuit::instantiate(std::size_t unit, const std::string& name) {
  harness::Instance& instance = library_->instantiate(unit, name);
  instances_.push_back({&instance, Pins(instance, "clk_i")});
  return instance;
}

void RtlCircuit::reset() {
  for (const auto& [instance, clock] : instances_) {
    const Pins reset_n(*instance, "rst_ni");
    reset_n.set(0);
    for (const unsigned level : {0U, 1U, 0U, 1U}) {
      clock.set(level);
      instance->eval();
    }
    reset_n.set(1);
    instance->eval();
  }
  clock_high_ = true;
}

// The falling edge shares the evaluation that settles the inputs, unless waves must show it.
void RtlCircuit::begin_cycle() {
  if (traced_) return;
  for (const Clocked& clocked : instances_) clocked.clock.set(0);
  clock_high_ = false;
}

void RtlCircuit::clock() {
  drive_clock(false);
  drive_clock(true);
}

void RtlCircuit::drive_clock(bool high) {
  if (std::exchange(clock_high_, high) == high) return;
  for (const auto& [instance, clock] : instances_) {
    clock.set(high ? 1 : 0);
    instance->eval();
  }
}

std::string RtlCircuit::declarations() {
  const std::string header = library_->trace();
  const std::size_t first = header.find("$scope");
  return first == std::string::npos ? ""
                                    : header.substr(first, header.rfind("$enddefinitions") - first);
}

std::string RtlCircuit::changes(bool clock_high) {
  drive_clock(clock_high);
  std::string text = library_->trace();
  // The writer has its own time stamps.
  const std::size_t stamp = text.find_first_not_of('\n');
  if (stamp != std::string::npos && text[stamp] == '#') text.erase(0, text.find('\n', stamp) + 1);
  return text;
}

std::unique_ptr<RtlCircuit> make_rtl_circuit(const SafeFabric& fabric, RtlOptions options) {
  require_circuit_size(fabric);
  const bool rewired = options.design && !has_original_wiring(fabric, *options.design);
  if (!options.design) options.design = emit_rtl(fabric);
  if (options.build == RtlOptions::Build::flat ||
      (options.build == RtlOptions::Build::automatic &&
       (rewired || fabric.hardware().axi_stream || is_small(fabric)))) {
    return make_flat_rtl(fabric, options);
  }
  options.design = without_top(std::move(*options.design));
  return fabric.has_routers() ? make_tiled_routers(fabric, options)
                              : make_tiled_switches(fabric, options);
}

}  // namespace weft
