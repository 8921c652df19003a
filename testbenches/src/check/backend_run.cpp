#include "check/backend_run.hpp"

#include <weft/base/error.hpp>
#include <weft/sim/fast_backend.hpp>
#include <weft/systemc/systemc_circuit.hpp>
#include <weft/testbenches/rtl_circuit.hpp>

#include "base/text.hpp"
#include "emit/assertions.hpp"
#include "sim/circuit/circuit_backend.hpp"
#include "sim/circuit/circuit_links.hpp"

namespace weft::detail {

BackendRun simulate_on(const BackendChoice& choice, const Fabric& fabric, const Workload& workload,
                       const SimOptions& options) {
  const std::vector<std::string> names{"fast", "systemc", "rtl"};
  if (std::find(names.begin(), names.end(), choice.name) == names.end()) {
    throw OptionError("backend", fmt::format("{} is not a back end; {}", quote(choice.name),
                                             suggest(choice.name, names)));
  }
  const bool with_waves = !choice.waves.path.empty();
  if (choice.name == "fast" && !with_waves) {
    SimOptions fast = options;
    if (!choice.vector_unit.empty()) fast.vector_unit = choice.vector_unit;
    const std::string unit = fast.vector_unit.empty() ? best_vector_unit(fabric) : fast.vector_unit;
    return {{fabric, simulate(fabric, workload, fast), choice.name, unit, {}}, {}};
  }

  const bool on_rtl = choice.name == "rtl";
  const Fabric wide = fabric.with_width(std::max(fabric.hardware().width, kLabelBits));
  std::unique_ptr<Circuit> circuit;
  InternalTrace* internals = nullptr;
  if (on_rtl) {
    require_circuit_size(wide);
    RtlDesign design = emit_rtl(wide);
    if (!choice.assertions) design = without_assertions(std::move(design));
    auto rtl = make_rtl_circuit(
        wide, {std::move(design), RtlOptions::Build::automatic, with_waves, choice.on_build});
    internals = rtl.get();
    circuit = std::move(rtl);
  } else {
    circuit = make_systemc_circuit(wide);
  }
  std::optional<WaveWriter> waves;
  if (with_waves)
    waves.emplace(wide, choice.waves, std::vector<std::string>{on_rtl ? "rtl" : "model"},
                  internals);
  const auto backend = make_circuit_backend(
      wide, std::move(circuit), [&](Cycle cycle, Circuit& running, Snapshot& snapshot) {
        if (!waves || !waves->wants(cycle)) return;
        running.probe(snapshot);
        waves->record(cycle, std::array<const Snapshot*, 1>{&snapshot});
      });
  const SimResult result = simulate(fabric, workload, *backend, options);
  return {{fabric, result, on_rtl ? "rtl" : "systemc", {}, {}}, waves ? waves->finish() : ""};
}

}  // namespace weft::detail
