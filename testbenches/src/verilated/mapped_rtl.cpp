// A user's module, inside a generated bench that has the ports of weft's own top module.
#include "verilated/mapped_rtl.hpp"

#include <fmt/format.h>

#include <weft/base/error.hpp>

#include "base/text.hpp"
#include "fabric/switch_fabric.hpp"
#include "sim/circuit/circuit_links.hpp"
#include "verilated/rtl_builds.hpp"
#include "verilated/top_rtl.hpp"

namespace weft::detail {
namespace {

using Form = MappedPort::Form;

struct Role {
  std::string name;
  std::string signal;  // of the bench
  std::uint32_t bits;  // for each terminal, or in all; 0 if the fabric has no such signal
  bool required = false;
  bool for_each_terminal = true;

  bool is_input() const { return !signal.ends_with("_o"); }
};

std::vector<Role> roles_of(const Fabric& fabric, const PortMap& map) {
  const Hardware& hardware = fabric.hardware();
  const bool routers = fabric.has_routers();
  const bool self_routing = !has_control_word(fabric);
  const bool tags = !routers && self_routing;
  const bool lasts = map.has("in-last") || map.has("out-last");
  const std::uint32_t tag_bits = fabric.tag_bits(false);
  return {
      {"clock", "clk_i", 1, false, false},
      {"reset", "rst_ni", 1, false, false},
      {"control", "control_i", self_routing ? 0 : SwitchFabric(fabric).control_map().word_bits(),
       true, false},
      {"in-valid", "in_valid_i", 1, true},
      {"in-ready", "in_ready_o", 1},
      {"in-last", "in_last_i", 1, lasts},
      {"in-data", "in_data_i", hardware.width, true},
      {"in-dest", "in_dest_i", self_routing ? dest_bits(fabric) : 0, !(tags && map.has("in-tag"))},
      {"in-tag", "in_tag_i", tags ? tag_bits : 0},
      {"in-mask", "in_mask_i", hardware.broadcast ? tag_bits : 0, true},
      {"in-via", "in_via_i", fabric.via_bits(false)},
      {"out-valid", "out_valid_o", 1, true},
      {"out-ready", "out_ready_i", 1},
      {"out-last", "out_last_o", 1, lasts},
      {"out-data", "out_data_o", hardware.width, true},
      {"out-vc", "out_vc_o", routers ? vc_bits(fabric) : 0}};
}

// Verilator only warns of a port of the wrong width, so the bench reports what it finds.
struct Measure {
  std::string expression;
  std::uint64_t expected;
  std::string complaint;  // the value found goes between the two
  std::string advice;
};

class Bench {
 public:
  Bench(const Fabric& fabric, const PortMap& map) : fabric_(fabric), map_(map) {
    for (const Role& role : roles_of(fabric, map)) {
      if (role.bits == 0) continue;
      declarations_.push_back(fmt::format("{} wire [{}:0] {}", role.is_input() ? "input" : "output",
                                          width(role) - 1, role.signal));
      unit.ports.push_back(role.signal);
      if (const MappedPort* const port = find_named(map.ports, role.name)) {
        connect(role, *port);
      } else if (!role.is_input()) {
        body_ += fmt::format("  assign {} = '{};\n", role.signal, role.name == "out-vc" ? 0 : 1);
      }
    }
    for (const NamedValue& tie : map.ties) add_pin(tie.line, tie.name, tie.value);
    declarations_.push_back(fmt::format("output wire [31:0] measures [{}]", measures.size()));
    unit.ports.emplace_back("measures");
  }

  SourceFile source() const {
    std::vector<std::string> parameters;
    parameters.reserve(map_.parameters.size());
    for (const NamedValue& parameter : map_.parameters)
      parameters.push_back(
          fmt::format("{}.{}({})", from_line(parameter.line), parameter.name, parameter.value));
    std::string reports;
    for (std::size_t index = 0; index < measures.size(); ++index)
      reports += fmt::format("  assign measures[{}] = {};\n", index, measures[index].expression);
    return {"weft_bench.sv",
            fmt::format("/* verilator coverage_off */\nmodule weft_bench (\n  {}\n);\n{}{}{} #({}) "
                        "dut ({});\n{}endmodule\n",
                        fmt::join(declarations_, ",\n  "), body_, from_line(map_.module_line),
                        map_.module, fmt::join(parameters, ","), fmt::join(pins_, ","), reports)};
  }

  VerilatorUnit unit{"weft_bench", {}, {}, true};
  std::vector<Measure> measures;

 private:
  std::uint64_t width(const Role& role) const {
    return std::uint64_t{role.bits} * (role.for_each_terminal ? fabric_.terminals() : 1);
  }

  // Makes Verilator name this line of the map in its errors.
  std::string from_line(std::uint32_t line) const {
    return fmt::format("\n`line {} \"{}\" 0\n", line, plain_file_name(map_.path));
  }

  void add_pin(std::uint32_t line, const std::string& port, const std::string& signal) {
    pins_.push_back(fmt::format("{}.{}({})", from_line(line), port, signal));
  }

  void expect_bits(const Role& role, const MappedPort& port, const std::string& name,
                   std::uint64_t bits) {
    measures.push_back(
        {fmt::format("$bits(dut.{})", name), bits,
         fmt::format("{}: the bits of {} are ", map_.place(port), name),
         fmt::format(", and {} needs {}{}; change {}the fabric or the module's parameters",
                     fabric_.topology().name, bits,
                     bits > role.bits ? fmt::format(", {} for each terminal", role.bits) : "",
                     role.name.ends_with("data") ? "--width, " : "")});
  }

  void connect(const Role& role, const MappedPort& port) {
    // The map's reset is active high, and the bench's active low.
    const char* const sign = port.inverted != (role.name == "reset") ? "~" : "";
    const std::string wire = "mapped_" + role.signal;
    const auto assign = [&](const std::string& inner, const std::string& outer) {
      return role.is_input() ? fmt::format("assign {} = {}{};\n", inner, sign, outer)
                             : fmt::format("assign {} = {}{};\n", outer, sign, inner);
    };
    if (port.form == Form::array) {
      const std::uint64_t lowest = std::min(port.left, port.right);
      body_ += fmt::format("  wire [{}:0] {} [{}:{}];\n  for (genvar t = 0; t < {}; t++) {}",
                           role.bits - 1, wire, port.left, port.right, fabric_.terminals(),
                           assign(fmt::format("{}[{}+t]", wire, lowest),
                                  fmt::format("{0}[t*{1}+:{1}]", role.signal, role.bits)));
      measures.push_back(
          {fmt::format("$left(dut.{})", port.stem), port.left,
           fmt::format("{}: the range of {} starts at ", map_.place(port), port.stem),
           "; write it as the module declares it"});
    } else {
      body_ +=
          fmt::format("  wire [{}:0] {};\n  {}", width(role) - 1, wire, assign(wire, role.signal));
    }
    if (port.form != Form::each) {
      add_pin(port.line, port.stem, wire);
      return expect_bits(role, port, port.stem, width(role));
    }
    for (std::uint32_t terminal = 0; terminal < fabric_.terminals(); ++terminal) {
      add_pin(port.line, port.port(terminal),
              fmt::format("{}[{}+:{}]", wire, terminal * role.bits, role.bits));
      expect_bits(role, port, port.port(terminal), role.bits);
    }
  }

  const Fabric& fabric_;
  const PortMap& map_;
  std::vector<std::string> declarations_;
  std::vector<std::string> pins_;
  std::string body_;
};

class MappedRtl final : public TopRtl {
 public:
  MappedRtl(const Fabric& fabric, const RtlOptions& options, const Bench& bench)
      : TopRtl(fabric, options, bench.unit, {bench.source()}), destinations_(pins("in_dest_i")) {
    // Sixteen cycles in all, for modules that synchronise their reset.
    for (int round = 1; round < 8; ++round) reset();
    const Pins measures = pins("measures");
    for (std::size_t index = 0; index < bench.measures.size(); ++index) {
      const Measure& measure = bench.measures[index];
      if (const std::uint64_t found = measures.entry(index, 32).get(32); found != measure.expected)
        throw InputError("{}{}{}", measure.complaint, found, measure.advice);
    }
  }

  // A module of switches may take the destination in place of the tag.
  void settle(Snapshot& snapshot) override {
    const std::uint32_t bits = number_bits(fabric());
    for (std::uint32_t node = 0; !fabric().has_routers() && node < snapshot.inputs.size(); ++node) {
      const LinkState& input = snapshot.inputs[node];
      if (input.valid != 0)
        (destinations_ + node * bits)
            .set(raw(destination_of(fabric(), Node{node}, input.flit.tag)), bits);
    }
    TopRtl::settle(snapshot);
  }

 private:
  Pins destinations_;
};

// Where Verilator's first error is about a port of the map, says what weft tried to connect.
[[noreturn]] void explain(const Fabric& fabric, const PortMap& map, const ToolError& error) {
  const std::string_view message = error.what();
  const std::string_view first = message.substr(std::min(message.find("%Error"), message.size()));
  for (const Role& role : roles_of(fabric, map)) {
    const MappedPort* const port = find_named(map.ports, role.name);
    if (port == nullptr || first.substr(0, first.find('\n'))
                                   .find(fmt::format(" {}:{}:", plain_file_name(map.path),
                                                     port->line)) == std::string_view::npos) {
      continue;
    }
    throw InputError("{}: {} needs an {} {} of {}{}; check its name, its form and its width:\n{}",
                     map.place(*port), map.module, role.is_input() ? "input" : "output",
                     port->port(0), counted(role.bits, "bit"),
                     role.for_each_terminal && port->form != Form::each ? " for each terminal" : "",
                     first);
  }
  throw error;
}

}  // namespace

void check_port_map(const Fabric& fabric, const PortMap& map) {
  const std::string& name = fabric.topology().name;
  for (const Role& role : roles_of(fabric, map)) {
    const MappedPort* const port = find_named(map.ports, role.name);
    if (port == nullptr) {
      if (role.bits == 0 || !role.required) continue;
      throw InputError("{}: the key '{}' is missing; add it, with the name of the module's port",
                       map.path.string(), role.name);
    }
    if (role.bits == 0) {
      throw InputError(
          "{}: {} has no such signal with these options; leave it out, or hold the port with "
          "'ties'",
          map.place(*port), name);
    }
    if (port->form != Form::vector && !role.for_each_terminal)
      throw InputError("{}: this is one port for all terminals; give only its name",
                       map.place(*port));
    const std::uint64_t span =
        std::max(port->left, port->right) - std::min(port->left, port->right);
    if (port->form == Form::array && span != fabric.terminals() - 1) {
      throw InputError(
          "{}: {} needs an entry for each of its {} terminals; a packed vector takes no brackets",
          map.place(*port), name, fabric.terminals());
    }
  }
}

std::unique_ptr<RtlCircuit> make_mapped_rtl(const SafeFabric& fabric, const PortMap& map,
                                            RtlOptions options) {
  require_circuit_size(fabric);
  check_port_map(fabric, map);
  options.design = read_mapped_sources(map);
  try {
    return std::make_unique<MappedRtl>(fabric, options, Bench(fabric, map));
  } catch (const ToolError& error) {
    explain(fabric, map, error);
  } catch (const harness::Stopped& stop) {
    throw InputError(
        "{}: the module stopped during reset: {}; check the polarity of 'reset', and that its "
        "assertions wait for it",
        map.path.string(), stop.what());
  }
}

}  // namespace weft::detail
