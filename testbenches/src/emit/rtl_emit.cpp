#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <weft/analysis/deadlock.hpp>
#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>
#include <weft/formats/sim_report.hpp>
#include <weft/testbenches/rtl_design.hpp>

#include "base/resources.hpp"
#include "base/text.hpp"
#include "emit/rtl_parameters.hpp"
#include "fabric/switch_fabric.hpp"
#include "pins/axi_stream.hpp"

namespace weft {

using namespace detail;

namespace {

constexpr std::size_t kMaxNameLength = 80;
constexpr const char* kAxisTerminals = "weft_axis_terminals.sv";

std::vector<std::string> library_modules(const Fabric& fabric) {
  if (!fabric.has_routers()) {
    return {"weft_pkg",    "weft_arbiter",        "weft_stage_register",
            "weft_switch", "weft_broadcast_gate", network_module(fabric)};
  }
  return {"weft_pkg",         "weft_arbiter",        "weft_select",          "weft_delay",
          "weft_fifo",        "weft_credit_counter", "weft_grid_address",    "weft_grid_route",
          "weft_table_route", "weft_route",          "weft_adaptive_choice", "weft_branch_choice",
          "weft_input_vc",    "weft_input_port",     "weft_output_port",     "weft_router",
          "weft_terminal",    network_module(fabric)};
}

bool is_name_letter(unsigned char letter) {
  return letter < 128 && (std::isalnum(letter) != 0 || letter == '_');
}

std::string default_top(const Fabric& fabric) {
  std::string name = fabric.topology().name.substr(0, kMaxNameLength / 2);
  std::replace_if(name.begin(), name.end(), std::not_fn(is_name_letter), '_');
  return fabric.topology().is_shorthand ? "weft_" + name : "weft_" + name + "_top";
}

void check_top(const std::string& top) {
  const bool is_identifier = std::all_of(top.begin(), top.end(), is_name_letter) &&
                             std::isalpha(static_cast<unsigned char>(top[0])) != 0;
  // Few keywords of SystemVerilog are likely names, and Verilator refuses the others clearly.
  const auto keywords = words("cell config design interface library module package program table");
  const bool is_keyword = std::find(keywords.begin(), keywords.end(), top) != keywords.end();
  if (!is_identifier || is_keyword || top.size() > kMaxNameLength || top == "weft_bench" ||
      find_named(rtl_files(), top + ".sv") != nullptr ||
      find_named(terminal_files(), top + ".sv") != nullptr) {
    throw OptionError("top",
                      fmt::format("{} cannot name the top module; use up to {} letters, digits and "
                                  "underscores that start "
                                  "with a letter and are no keyword and none of weft's own modules",
                                  quote(top), kMaxNameLength));
  }
}

// The network takes two bits for each switch, column by column.
std::string states_from_control(const Fabric& fabric) {
  const StagedNetwork& network = fabric.staged();
  if (fabric.self_routing()) return "'0";
  const ControlMap& map = fabric.control_map();
  std::string text = "{\n";
  for (std::uint32_t column = network.columns(); column-- > 0;) {
    const std::size_t first = network.switch_index(column, 0);
    std::vector<std::string> parts;
    if (map.field_bits() == 2) {
      parts.push_back(fmt::format("control_i[{}+:{}]", 2 * map.field_of(first), network.ports()));
    } else {
      for (std::size_t index = first + network.switches_in_column(); index-- > first;)
        parts.push_back(fmt::format("1'b0, control_i[{}]", map.field_of(index)));
    }
    text += fmt::format("        {{{}}}{}  // stage {}\n", fmt::join(parts, ",\n         "),
                        column > 0 ? "," : " ", network.stage_number(column));
  }
  return text + "      }";
}

std::vector<TopPort> axis_ports(const Fabric& fabric) {
  const std::uint64_t terminals = fabric.terminals();
  const std::uint32_t width = fabric.hardware().width;
  const std::uint32_t number = number_bits(fabric);
  std::vector<TopPort> ports;
  for (const bool in : {true, false}) {
    const std::string side = in ? "s_axis_" : "m_axis_";
    ports.insert(ports.end(),
                 {{side + "tvalid", terminals, in, ""},
                  {side + "tready", terminals, !in, ""},
                  {side + "tdata", terminals * width, in, fmt::format("{} bits each", width)},
                  {side + "tlast", terminals, in, ""},
                  {side + "tdest", terminals * number, in,
                   fmt::format("the output's number; {} each", counted(number, "bit"))},
                  {side + "tid", terminals * (in ? kAxisIdBits : sideband_bits(fabric)), in,
                   in ? "" : "{the input's number, its TID}",
                   in ? fmt::format("{}*IdWidth-1", terminals)
                      : fmt::format("{}*({}+IdWidth)-1", terminals, number)}});
  }
  return ports;
}

// The wires between the AXI4-Stream ports and the network, and the module that drives them.
std::string axis_terminals(const Fabric& fabric) {
  const AxisRoutes routes(fabric);
  const auto table = [&](const std::vector<Tag>& tags) {
    std::vector<std::string> literals;
    literals.reserve(tags.size());
    for (const Tag tag : tags)
      literals.push_back(fmt::format("{0}'b{1:0{0}b}", fabric.tag_bits(false), tag));
    return concatenation(literals);
  };
  return fmt::format(R"(  localparam int InnerWidth = {1} + {2} + IdWidth;

  logic [{0}-1:0] in_valid, in_ready;
  logic [{0}*{3}-1:0] in_route;
  logic [{0}*InnerWidth-1:0] in_data, out_data;

  weft_axis_terminals #(
      .Terminals({0}),
      .DataWidth({1}),
      .IdWidth(IdWidth),
      .RouteWidth({3}),
      .Offsets({4}),
      .Terms({5})
  ) u_terminals (
      .in_valid_o(in_valid),
      .in_ready_i(in_ready),
      .in_route_o(in_route),
      .in_data_o(in_data),
      .out_data_i(out_data),
      .*
  );

)",
                     fabric.terminals(), fabric.hardware().width, number_bits(fabric),
                     fabric.tag_bits(false), table(routes.offsets), table(routes.terms));
}

// What a port of the network is joined to behind AXI4-Stream terminals.
std::string axis_signal(const std::string& port) {
  static const std::map<std::string, std::string> kSignals{
      {"in_valid_i", "in_valid"},       {"in_ready_o", "in_ready"},
      {"in_last_i", "s_axis_tlast"},    {"in_dest_i", "in_route"},
      {"in_tag_i", "in_route"},         {"in_data_i", "in_data"},
      {"out_valid_o", "m_axis_tvalid"}, {"out_ready_i", "m_axis_tready"},
      {"out_last_o", "m_axis_tlast"},   {"out_data_o", "out_data"}};
  return kSignals.contains(port) ? '(' + kSignals.at(port) + ')' : "";
}

std::string port_declarations(const std::vector<TopPort>& ports) {
  std::string text;
  for (const TopPort& port : ports) {
    const bool is_scalar = port.name == "clk_i" || port.name == "rst_ni";
    const std::string top_bit =
        port.top_bit.empty() ? std::to_string(port.width - 1) : port.top_bit;
    const std::string declaration =
        fmt::format("    {:6} logic {:9} {}{}", port.is_input ? "input" : "output",
                    is_scalar ? "" : fmt::format("[{}:0]", top_bit), port.name,
                    &port == &ports.back() ? "" : ",");
    text += port.comment.empty() ? declaration + '\n'
                                 : fmt::format("{:40} // {}\n", declaration, port.comment);
  }
  return text;
}

std::string top_module(const Fabric& fabric, const std::string& top) {
  const bool axi = fabric.hardware().axi_stream;
  std::string body = axi ? axis_terminals(fabric) : "";
  std::vector<std::string> connections;
  for (const RtlPort& port : network_ports(fabric)) {
    if (port.name == "control_i") {
      connections.push_back(fmt::format(".states_i({})", states_from_control(fabric)));
    } else if (port.in_top) {
      connections.push_back('.' + port.name + (axi ? axis_signal(port.name) : ""));
    } else if (port.is_input()) {
      connections.push_back(fmt::format(".{}('0)", port.name));
    } else {
      body += fmt::format("  logic [{}:0] unused_{};\n\n", port.width - 1, port.name);
      connections.push_back(fmt::format(".{0}(unused_{0})", port.name));
    }
  }
  std::vector<std::string> parameters;
  for (const auto& [name, value] : network_parameters(fabric))
    parameters.push_back(
        fmt::format(".{}({})", name, axi && name == "DataWidth" ? "InnerWidth" : value));
  const std::string own_parameters =
      axi ? fmt::format("#(\n    parameter int IdWidth = {}  // bits of TID at an input\n) ",
                        kAxisIdBits)
          : "";

  // A file's name can be anything, so only a shorthand goes into the comment.
  const std::string summary = describe(fabric).substr(
      fabric.topology().is_shorthand ? 0 : fabric.topology().name.size() + 2);
  return fmt::format(
      "// {}.\n// Each terminal has a valid/ready stream in and out. In each vector, terminal 0 "
      "has the low bits.\n"
      "module {} {}(\n{});\n\n{}  {} #(\n      {}\n  ) u_network (\n      {}\n  );\n\nendmodule\n",
      summary, top, own_parameters, port_declarations(top_ports(fabric)), body,
      network_module(fabric), fmt::join(parameters, ",\n      "),
      fmt::join(connections, ",\n      "));
}

}  // namespace

std::string network_module(const Fabric& fabric) {
  return fabric.has_routers() ? "weft_router_network" : "weft_staged_network";
}

std::vector<TopPort> top_ports(const Fabric& fabric) {
  std::vector<TopPort> ports;
  const bool axi = fabric.hardware().axi_stream;
  for (const RtlPort& port : network_ports(fabric)) {
    if (port.in_top && (!axi || axis_signal(port.name).empty()))
      ports.push_back({port.name, port.width, port.is_input(), port.comment});
  }
  for (TopPort& port : axi ? axis_ports(fabric) : std::vector<TopPort>{})
    ports.push_back(std::move(port));
  return ports;
}

std::string concatenation(const std::vector<std::string>& items) {
  constexpr std::size_t kRow = 8;
  std::vector<std::string> rows;
  for (std::size_t row = divide_up(items.size(), kRow); row-- > 0;) {
    const auto part =
        std::span(items).subspan(row * kRow, std::min(kRow, items.size() - row * kRow));
    rows.push_back(fmt::format("{{{}}}", fmt::join(part.rbegin(), part.rend(), ", ")));
  }
  return rows.size() == 1 ? rows[0]
                          : fmt::format("{{\n        {}\n      }}", fmt::join(rows, ",\n        "));
}

RtlDesign library_rtl(const Fabric& fabric) {
  RtlDesign design;
  for (const std::string& module : library_modules(fabric)) {
    design.sources.push_back(
        {module + ".sv", std::string(find_named(rtl_files(), module + ".sv")->text)});
  }
  return design;
}

RtlDesign emit_rtl(const SafeFabric& fabric, std::string top) {
  RtlDesign design = library_rtl(fabric);
  design.top = top.empty() ? default_top(fabric) : std::move(top);
  check_top(design.top);
  if (fabric.hardware().axi_stream) {
    design.sources.insert(
        design.sources.end() - 1,
        {kAxisTerminals, std::string(find_named(terminal_files(), kAxisTerminals)->text)});
  }
  design.sources.push_back({design.top + ".sv", top_module(fabric, design.top)});
  return design;
}

bool has_original_wiring(const Fabric& fabric, const RtlDesign& design) {
  const RtlDesign original = emit_rtl(fabric, design.top);
  return std::all_of(
      original.sources.end() - 2, original.sources.end(), [&](const SourceFile& file) {
        const SourceFile* const kept = find_named(design.sources, file.name);
        // The first line of the top module is a comment that may name the description's file.
        return kept != nullptr &&
               kept->text.ends_with(std::string_view(file.text).substr(file.text.find('\n')));
      });
}

}  // namespace weft
