#include <iostream>
#include <weft/systemc/systemc_circuit.hpp>
#include <weft/testbenches/cosim.hpp>

#include "base/text.hpp"
#include "check/reports.hpp"
#include "command.hpp"
#include "progress.hpp"
#include "verilated/mapped_rtl.hpp"

namespace weft::cli {
namespace {

// The same command, with waves of the cycles that lead to the fault. Later options override
// earlier.
std::string replay_command(const Arguments& arguments, const CosimResult& result) {
  constexpr std::uint64_t kLeadCycles = 100;
  const std::uint64_t end = result.cycles + result.drain_cycles;
  std::vector<std::string> words = arguments.typed;
  std::erase(words, "--json");
  if (!arguments.has("waves")) words.insert(words.end(), {"--waves", "mismatch.vcd"});
  words.insert(words.end(), {"--waves-from", std::to_string(end - std::min(end, kLeadCycles))});
  if (arguments.has("waves-cycles"))
    words.insert(words.end(), {"--waves-cycles", std::to_string(kLeadCycles)});
  return shell_line(words);
}

// The RTL under test: weft's own, a folder that the user edited, or a module with a port map.
class Subject {
 public:
  explicit Subject(const Arguments& arguments)
      : arguments_(arguments), folder_(arguments.text("rtl").value_or("")) {
    const auto path = arguments.text("map");
    if (!path) return;
    if (!folder_.empty())
      throw OptionError("map", "a port map lists its own files; leave out --rtl");
    map_ = read_port_map(*path);
  }

  std::string default_fabric() const {
    return map_              ? map_->fabric
           : folder_.empty() ? ""
                             : (folder_ / RtlDesign::kDescription).string();
  }

  CosimRules rules() const {
    CosimRules rules = map_ ? CosimRules::of(*map_) : CosimRules{};
    const auto check = arguments_.text("check");
    if (!check) return rules;
    try {
      rules.compared = is_delivery_check(*check) ? Compared::deliveries
                       : map_                    ? Compared::terminals
                                                 : Compared::links;
    } catch (const InputError& error) {
      throw OptionError("check", error.what());
    }
    return rules;
  }

  std::unique_ptr<RtlCircuit> build(const Fabric& fabric, RtlOptions options) const {
    if (map_) return make_mapped_rtl(fabric, *map_, options);
    if (!folder_.empty()) options.design = read_rtl(fabric, folder_);
    return make_rtl_circuit(fabric, options);
  }

 private:
  const Arguments& arguments_;
  std::filesystem::path folder_;
  std::optional<PortMap> map_;
};

int run(const Arguments& arguments) {
  const Subject subject(arguments);
  const Description description = arguments.description(subject.default_fabric());
  const Fabric fabric = description.fabric();
  const WaveOptions wave_options = arguments.waves();
  Progress progress;
  CosimOptions options{description.workload, arguments.real("stall"), nullptr,
                       [&](std::uint64_t cycles) { progress.cycles(cycles); }, subject.rules()};
  try {
    options.check(fabric);
  } catch (const OptionError& error) {
    description.blame(error);
  }
  std::optional<OutputFile> coverage;
  if (const auto path = arguments.text("coverage")) coverage.emplace(*path);

  const bool has_model = options.rules.compared != Compared::deliveries;
  const auto make_model = [&] { return has_model ? make_systemc_circuit(fabric) : nullptr; };
  const auto model = make_model();
  RtlOptions rtl_options;
  if (arguments.has("flat")) rtl_options.build = RtlOptions::Build::flat;
  rtl_options.trace = !wave_options.path.empty();
  rtl_options.on_build = [&] { progress.building(); };
  rtl_options.coverage = coverage.has_value();
  const auto rtl = subject.build(fabric, rtl_options);
  std::optional<WaveWriter> waves;
  if (rtl_options.trace) {
    using Views = std::vector<std::string>;
    options.waves = &waves.emplace(fabric, wave_options,
                                   has_model ? Views{"model", "rtl"} : Views{"rtl"}, rtl.get());
  }
  const CosimResult result =
      has_model ? cosimulate(fabric, *model, *rtl, options) : check_delivery(fabric, *rtl, options);
  const std::string waves_note = waves ? waves->finish() + '\n' : "";
  if (coverage) {
    rtl->write_coverage(coverage->scratch_path());
    coverage->commit();
  }
  RouteTrace trace;
  if (result.fault && options.rules.compared != Compared::links)
    trace = trace_routes(fabric, *subject.build(fabric, rtl_options), make_model().get());

  progress.clear();
  print_cosim(std::cout, fabric, result, trace, replay_command(arguments, result),
              arguments.json());
  if (!arguments.json()) std::cout << waves_note;
  return result.fault ? kFaultFound : kDone;
}

}  // namespace

Command cosim_command() {
  std::vector<Flag> traffic = traffic_flags();
  const auto unfit = words(
      "trace trace-format trace-dependencies collective algorithm message-flits root reply-flits "
      "outstanding reply-delay");
  std::erase_if(traffic, [&](const Flag& flag) {
    return std::find(unfit.begin(), unfit.end(), flag.name) != unfit.end();
  });
  return {
      "cosim",
      "Run the SystemC model and the Verilated RTL in lock-step",
      "FABRIC",
      1,
      "  weft cosim torus:4x4 --cycles 100000\n  weft cosim omega:8 --waves omega.fst\n  weft "
      "cosim --rtl my_rtl\n  weft cosim omega:8 --map my_ports.toml --check delivery",
      std::vector<Flag>{
          {"rtl", "DIR",
           "Check this folder, as 'weft rtl' wrote it and you edited it; FABRIC is then optional"},
          {"map", "FILE", "Check a module of your own, which this port map describes"},
          {"check", "cycle|delivery", "Compare every cycle, or only what is delivered [cycle]"},
          {"stall", "X", "The chance that a source pauses or a sink stalls in a cycle [varies]"},
          {"coverage", "FILE", "Write line and toggle coverage, for verilator_coverage"},
          {"flat", "", "Verilate the top module whole; slow for large networks"}} +
          hardware_flags() + traffic + wave_flags(),
      run};
}

}  // namespace weft::cli
