// The top module as a whole, inside a bench that brings its links out as ports.
#include <fmt/format.h>

#include "sim/circuit/circuit_links.hpp"
#include "sim/circuit/link_names.hpp"
#include "verilated/rtl_builds.hpp"
#include "verilated/top_rtl.hpp"

namespace weft::detail {
namespace {

std::string probe_assignments(const Fabric& fabric) {
  if (fabric.has_routers()) {
    return fmt::format(R"(  for (genvar i = 0; i < {}; i++) begin : gen_link
    assign link_valid[i] = dut.u_network.link_valid[i];
    assign link_flit[i] = dut.u_network.link_flit[i];
    assign link_back[i] = dut.u_network.link_credit[i];
  end
)",
                       link_count(fabric));
  }
  return fmt::format(R"(  for (genvar k = 0; k <= {0}; k++) begin : gen_rank
    for (genvar i = 0; i < {1}; i++) begin : gen_link
      assign link_valid[k*{1}+i] = dut.u_network.gen_rank[k].gen_link[i].valid;
      assign link_flit[k*{1}+i] = dut.u_network.gen_rank[k].gen_link[i].flit;
      assign link_back[k*{1}+i] = dut.u_network.gen_rank[k].gen_link[i].ready;
    end
  end
  for (genvar c = 0; c < {0}; c++) begin : gen_column
    for (genvar s = 0; s < {2}; s++) begin : gen_switch
      assign switch_probe[c*{2}+s] = {{dut.u_network.gen_column[c].gen_switch[s].u_switch.drop_o,
                                      dut.u_network.gen_column[c].gen_switch[s].u_switch.state_o}};
    end
  end
)",
                     SwitchFabric(fabric).staged().columns(), fabric.terminals(),
                     fabric.terminals() / 2);
}

struct Bench {
  Bench(const Fabric& fabric, const std::string& top) {
    std::vector<std::string> declarations;
    for (const TopPort& port : top_ports(fabric)) {
      declarations.push_back(fmt::format("{} logic [{}:0] {}", port.is_input ? "input" : "output",
                                         port.width - 1, port.name));
      unit.ports.push_back(port.name);
    }
    const std::string connections = fmt::format(".{}", fmt::join(unit.ports, ", ."));
    const auto add_probe = [&](const char* name, std::uint32_t width, std::size_t count) {
      declarations.push_back(fmt::format("output logic [{}:0] {} [{}]", width - 1, name, count));
      unit.ports.emplace_back(name);
    };
    add_probe("link_valid", fabric.vcs(), link_count(fabric));
    add_probe("link_flit", flit_bits(fabric) + sideband_bits(fabric), link_count(fabric));
    add_probe("link_back", fabric.vcs(), link_count(fabric));
    if (const auto switches = as_switches(fabric))
      add_probe("switch_probe", 4, switches->staged().switches());
    source.text = fmt::format(
        "/* verilator coverage_off */\nmodule weft_bench (\n  {}\n);\n  {} dut "
        "({});\n{}endmodule\n",
        fmt::join(declarations, ",\n  "), top, connections, probe_assignments(fabric));
  }

  VerilatorUnit unit{"weft_bench", {}, {}};
  SourceFile source{"weft_bench.sv", {}};
};

class FlatRtl final : public TopRtl {
 public:
  FlatRtl(const Fabric& fabric, const RtlOptions& options, const Bench& bench)
      : TopRtl(fabric, options, bench.unit, {bench.source}),
        layout_(fabric),
        links_{pins("link_valid"), pins("link_flit"), pins("link_back")},
        switches_(pins("switch_probe")) {
    for (std::size_t link = 0, links = link_count(fabric); link < links; ++link) {
      if (is_wired(fabric, link)) wired_.push_back(link);
    }
  }

  void probe(Snapshot& snapshot) override {
    const std::uint32_t vcs = fabric().vcs();
    const std::uint32_t sideband = sideband_bits(fabric());
    for (const std::size_t link : wired_) {
      LinkPins{links_.valid.entry(link, vcs),
               links_.flit.entry(link, layout_.bits() + sideband) + sideband,
               links_.back.entry(link, vcs)}
          .read(snapshot.links[link], layout_, vcs);
    }
    for (std::size_t index = 0; index < snapshot.switches.size(); ++index) {
      const Pins probe = switches_.entry(index, 4);
      snapshot.switches[index] = {static_cast<SwitchState>(probe.get(2)),
                                  static_cast<std::uint8_t>((probe + 2).get(2))};
    }
  }

 private:
  FlitLayout layout_;
  LinkPins links_;
  Pins switches_;
  std::vector<std::size_t> wired_;
};

}  // namespace

std::unique_ptr<RtlCircuit> make_flat_rtl(const Fabric& fabric, const RtlOptions& options) {
  return std::make_unique<FlatRtl>(fabric, options, Bench(fabric, options.design->top));
}

}  // namespace weft::detail
