#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>
#include <weft/fabric/fabric.hpp>

#include "base/text.hpp"
#include "fabric/router_fabric.hpp"
#include "fabric/shape.hpp"
#include "fabric/switch_fabric.hpp"
#include "routing/algorithms.hpp"
#include "routing/grid_routing.hpp"

namespace weft {

using namespace detail;

namespace {

void check_ranges(const Hardware& hardware) {
  require_range("width", hardware.width, 1, Hardware::kMaxWidth);
  require_range("vcs", hardware.vcs.value_or(1), 1, Hardware::kMaxVcs);
  require_range("classes", hardware.classes, 1, Hardware::kMaxVcs);
  require_range("depth", hardware.depth, 1, Hardware::kMaxDepth);
  require_range("hop-cycles", hardware.hop_cycles, 2, Hardware::kMaxHopCycles);
  require_range("exit-cycles", hardware.exit_cycles, 2, Hardware::kMaxHopCycles);
  require_range("head-delay", hardware.head_delay, 0, Hardware::kMaxHeadDelay);
}

void copy_switch_options(const Hardware& from, Hardware& to) {
  to.control = from.control;
  to.stage_registers = from.stage_registers;
  to.broadcast = from.broadcast;
  to.on_conflict = from.on_conflict;
}

}  // namespace

Fabric::Fabric(Topology topology, Hardware hardware, std::shared_ptr<const Routing> routing) {
  Topology shape = shaped(topology, hardware);
  check_ranges(hardware);
  hardware.element = shape.staged ? Element::exchange : Element::router;
  Parts parts{std::move(topology), std::move(shape), std::move(hardware)};
  parts.topology.staged ? parts.configure_switches() : parts.configure_routers(std::move(routing));
  parts_ = std::make_shared<Parts>(std::move(parts));
}

void Fabric::Parts::configure_routers(std::shared_ptr<const Routing> routing) {
  copy_switch_options(Hardware(), hardware);
  Topology with_classes = topology;
  if (hardware.classes > 1)
    with_classes.graph =
        std::make_shared<Graph>(topology.graph->with_terminals_repeated(hardware.classes));
  graph = with_classes.graph;
  if (graph->ports() > Hardware::kMaxPorts) {
    throw InputError("{}: routers of {} ports are over the limit of {}; use a smaller network",
                     topology.name, graph->ports(), Hardware::kMaxPorts);
  }
  if (routing && hardware.classes > 1)
    throw OptionError(
        "classes",
        "a routing of your own sees every VC, so it must keep classes apart itself; use 1");
  const bool vcs_are_open = !routing && !hardware.vcs;
  navigator = std::make_shared<Navigator>(
      routing ? Navigator({"custom", Navigator::Scheme::direct, std::move(routing), nullptr,
                           hardware.vcs.value_or(2), 1},
                          graph->terminals())
              : make_navigator(with_classes, {hardware.routing, hardware.vcs, hardware.classes,
                                              hardware.routes}));
  // AXI4-Stream keeps order, which a choice of VCs would not.
  if (hardware.axi_stream && vcs_are_open && !navigator->keeps_order() &&
      navigator->vcs_needed() > 0) {
    navigator = std::make_shared<Navigator>(make_navigator(
        with_classes,
        {hardware.routing, navigator->vcs_needed(), hardware.classes, hardware.routes}));
  }
  hardware.routing = navigator->name();
  hardware.vcs = navigator->class_vcs() * hardware.classes;
  check_router_options();
  wiring = std::make_shared<Wiring>(*graph, hardware.hop_cycles, hardware.exit_cycles);
  if (hardware.multicast) branches = std::make_shared<BranchTable>(*graph, *navigator);
}

void Fabric::Parts::check_router_options() const {
  if (const std::uint64_t queues = std::uint64_t{graph->routers()} * graph->ports() * *hardware.vcs;
      queues > kMaxQueues) {
    throw InputError(
        "{}: {} queues (routers x ports x VCs) are over the limit of {}; use fewer VCs or a "
        "smaller network",
        topology.name, queues, kMaxQueues);
  }
  if (*hardware.vcs > Hardware::kMaxVcs) {
    throw OptionError("classes",
                      fmt::format("these need {} VCs, which is over the limit of {}; use fewer",
                                  *hardware.vcs, Hardware::kMaxVcs));
  }
  if (navigator->vcs_needed() > *hardware.vcs && !hardware.allow_deadlock) {
    throw OptionError("vcs",
                      fmt::format("{} routing on {} needs at least {} virtual channels, or it can "
                                  "deadlock; use that many, or add "
                                  "--allow-deadlock to go on ('weft check' shows any cycle)",
                                  hardware.routing, topology.name, navigator->vcs_needed()));
  }
  if (hardware.multicast && (navigator->adaptive() || navigator->vias() > 1)) {
    throw OptionError("multicast", fmt::format("copies follow one fixed route to each destination, "
                                               "and {} has several; use another routing",
                                               hardware.routing));
  }
  if (hardware.multicast && graph->terminals() > kMaxMulticastTerminals) {
    throw OptionError(
        "multicast",
        fmt::format("a flit has a bit for each terminal, and {} are over the limit of {}",
                    graph->terminals(), kMaxMulticastTerminals));
  }
  if (hardware.arbiter != Arbiter::round_robin && topology.structure.kind != Structure::Kind::bus) {
    throw OptionError("arbiter", "only a bus has a choice of arbiter; leave the option out");
  }
  if (hardware.arbiter == Arbiter::token && *hardware.vcs > 1)
    throw OptionError("arbiter", "a token gives the whole bus to one packet; use 1 VC and 1 class");
}

void Fabric::Parts::configure_switches() {
  Hardware own;
  std::tie(own.element, own.width, own.routing, own.axi_stream) =
      std::tie(hardware.element, hardware.width, hardware.routing, hardware.axi_stream);
  copy_switch_options(hardware, own);
  hardware = own;

  // A broadcast tag is an XOR tag with a mask.
  if (hardware.routing == "broadcast-tag") {
    hardware.routing = "xor-tag";
    hardware.broadcast = true;
  }
  if (hardware.routing.empty()) hardware.routing = "destination-tag";
  if (hardware.routing == "xor-tag") {
    tag_kind = TagKind::exclusive_or;
  } else if (hardware.routing != "destination-tag") {
    throw OptionError(
        "routing",
        fmt::format("{} is not a routing for {}; {}", quote(hardware.routing), topology.name,
                    suggest(hardware.routing, {"destination-tag", "xor-tag", "broadcast-tag"})));
  }

  const bool drops = hardware.on_conflict == OnConflict::drop;
  if (hardware.control != Control::self && (drops || hardware.broadcast)) {
    throw OptionError("control",
                      "switches that a control word sets have no conflicts and no broadcast tags; "
                      "leave out --on-conflict drop and --broadcast, or use 'self'");
  }
  if (hardware.broadcast && drops) {
    throw OptionError(
        "on-conflict",
        "a broadcast must reach all its outputs, so it cannot be dropped; use 'retry'");
  }
  if (hardware.broadcast && topology.staged->broadcast_stages() == 0) {
    throw OptionError(
        "broadcast",
        "broadcast tags need one path for each pair, and this wiring does not have that; "
        "use --control switch");
  }
  control_map = std::make_shared<ControlMap>(*topology.staged, hardware.control);
}

Fabric Fabric::with_width(std::uint32_t width) const {
  Parts parts = *parts_;
  parts.hardware.width = width;
  check_ranges(parts.hardware);
  Fabric wider = *this;
  wider.parts_ = std::make_shared<Parts>(std::move(parts));
  return wider;
}

std::string Fabric::port_name(Socket socket) const {
  const std::uint32_t endpoint = parts_->wiring->endpoint(socket);
  if (parts_->topology.grid && raw(socket.port) < parts_->topology.grid->ports())
    return parts_->topology.grid->port_name(socket.port);
  if (parts_->topology.structure.is_dynamic() ||
      !parts_->wiring->is_terminal(parts_->wiring->downstream(endpoint)))
    return fmt::format("p{}", raw(socket.port));
  const auto local = raw(socket.port) - parts_->graph->channels(socket.router).size();
  return local == 0 ? "local" : fmt::format("local{}", local);
}

bool Fabric::reaches(Node source, Node destination) const {
  if (!parts_->navigator->traits().partial) return true;
  const Routing& routing = parts_->navigator->routing();
  const Route route = routing.route_one(routing.router_address(parts_->graph->entry(source).router),
                                        routing.terminal_address(destination));
  return (route.first.vcs | route.escape.vcs) != 0;
}

std::uint32_t Fabric::tag_bits(bool on_links) const {
  if (!has_routers()) return staged().columns();
  const auto* const on_grid = dynamic_cast<const GridRouting*>(&parts_->navigator->routing());
  return on_links && on_grid != nullptr ? on_grid->grid().address_bits() + on_grid->local_bits()
                                        : std::max(1U, bits_for(terminals()));
}

std::uint32_t Fabric::via_bits(bool on_links) const {
  if (!has_routers() || parts_->navigator->parts().scheme == Navigator::Scheme::direct) return 0;
  return parts_->navigator->parts().scheme == Navigator::Scheme::either ? 1 : tag_bits(on_links);
}

bool Fabric::keeps_order() const { return !has_routers() || parts_->navigator->keeps_order(); }

Tag Fabric::tag(Node source, Node destination) const {
  if (has_routers()) return raw(destination);
  return self_routing() ? make_tag(staged(), parts_->tag_kind, source, destination) : 0;
}

}  // namespace weft
