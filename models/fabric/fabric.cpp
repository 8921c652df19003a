#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>
#include <weft/base/text.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/fabric/shape.hpp>
#include <weft/routing/algorithms.hpp>
#include <weft/routing/grid_routing.hpp>

namespace weft {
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

Fabric::Fabric(Topology topology, Hardware hardware, std::shared_ptr<const Routing> routing)
    : given_topology_(std::move(topology)),
      topology_(shaped(given_topology_, hardware)),
      hardware_(std::move(hardware)) {
  check_ranges(hardware_);
  hardware_.element = topology_.staged ? Element::exchange : Element::router;
  has_routers() ? configure_routers(std::move(routing)) : configure_switches();
}

void Fabric::configure_routers(std::shared_ptr<const Routing> routing) {
  copy_switch_options(Hardware(), hardware_);
  Topology with_classes = topology_;
  if (hardware_.classes > 1)
    with_classes.graph =
        std::make_shared<Graph>(topology_.graph->with_terminals_repeated(hardware_.classes));
  graph_ = with_classes.graph;
  if (graph_->ports() > Hardware::kMaxPorts) {
    throw InputError("{}: routers of {} ports are over the limit of {}; use a smaller network",
                     topology_.name, graph_->ports(), Hardware::kMaxPorts);
  }
  if (routing && hardware_.classes > 1)
    throw OptionError(
        "classes",
        "a routing of your own sees every VC, so it must keep classes apart itself; use 1");
  const bool vcs_are_open = !routing && !hardware_.vcs;
  navigator_ = std::make_shared<Navigator>(
      routing ? Navigator({"custom", Navigator::Scheme::direct, std::move(routing), nullptr,
                           hardware_.vcs.value_or(2), 1},
                          terminals())
              : make_navigator(with_classes, {hardware_.routing, hardware_.vcs, hardware_.classes,
                                              hardware_.routes}));
  // AXI4-Stream keeps order, which a choice of VCs would not.
  if (hardware_.axi_stream && vcs_are_open && !navigator_->keeps_order() &&
      navigator_->vcs_needed() > 0) {
    navigator_ = std::make_shared<Navigator>(make_navigator(
        with_classes,
        {hardware_.routing, navigator_->vcs_needed(), hardware_.classes, hardware_.routes}));
  }
  hardware_.routing = navigator_->name();
  hardware_.vcs = navigator_->class_vcs() * hardware_.classes;
  check_router_options();
  wiring_ = std::make_shared<Wiring>(*graph_, hardware_.hop_cycles, hardware_.exit_cycles);
  if (hardware_.multicast) branches_ = std::make_shared<BranchTable>(*graph_, *navigator_);
}

void Fabric::check_router_options() const {
  if (const std::uint64_t queues = std::uint64_t{graph_->routers()} * graph_->ports() * vcs();
      queues > kMaxQueues) {
    throw InputError(
        "{}: {} queues (routers x ports x VCs) are over the limit of {}; use fewer VCs or a "
        "smaller network",
        topology_.name, queues, kMaxQueues);
  }
  if (vcs() > Hardware::kMaxVcs) {
    throw OptionError(
        "classes", fmt::format("these need {} VCs, which is over the limit of {}; use fewer", vcs(),
                               Hardware::kMaxVcs));
  }
  if (navigator_->vcs_needed() > vcs() && !hardware_.allow_deadlock) {
    throw OptionError("vcs",
                      fmt::format("{} routing on {} needs at least {} virtual channels, or it can "
                                  "deadlock; use that many, or add "
                                  "--allow-deadlock to go on ('weft check' shows any cycle)",
                                  hardware_.routing, topology_.name, navigator_->vcs_needed()));
  }
  if (hardware_.multicast && (navigator_->adaptive() || navigator_->vias() > 1)) {
    throw OptionError("multicast", fmt::format("copies follow one fixed route to each destination, "
                                               "and {} has several; use another routing",
                                               hardware_.routing));
  }
  if (hardware_.multicast && terminals() > kMaxMulticastTerminals) {
    throw OptionError(
        "multicast",
        fmt::format("a flit has a bit for each terminal, and {} are over the limit of {}",
                    terminals(), kMaxMulticastTerminals));
  }
  if (hardware_.arbiter != Arbiter::round_robin &&
      topology_.structure.kind != Structure::Kind::bus) {
    throw OptionError("arbiter", "only a bus has a choice of arbiter; leave the option out");
  }
  if (hardware_.arbiter == Arbiter::token && vcs() > 1)
    throw OptionError("arbiter", "a token gives the whole bus to one packet; use 1 VC and 1 class");
}

void Fabric::configure_switches() {
  Hardware own;
  std::tie(own.element, own.width, own.routing, own.axi_stream) =
      std::tie(hardware_.element, hardware_.width, hardware_.routing, hardware_.axi_stream);
  copy_switch_options(hardware_, own);
  hardware_ = own;

  // A broadcast tag is an XOR tag with a mask.
  if (hardware_.routing == "broadcast-tag") {
    hardware_.routing = "xor-tag";
    hardware_.broadcast = true;
  }
  if (hardware_.routing.empty()) hardware_.routing = "destination-tag";
  if (hardware_.routing == "xor-tag") {
    tag_kind_ = TagKind::exclusive_or;
  } else if (hardware_.routing != "destination-tag") {
    throw OptionError(
        "routing",
        fmt::format("{} is not a routing for {}; {}", quote(hardware_.routing), topology_.name,
                    suggest(hardware_.routing, {"destination-tag", "xor-tag", "broadcast-tag"})));
  }

  const bool drops = hardware_.on_conflict == OnConflict::drop;
  if (!self_routing() && (drops || hardware_.broadcast)) {
    throw OptionError("control",
                      "switches that a control word sets have no conflicts and no broadcast tags; "
                      "leave out --on-conflict drop and --broadcast, or use 'self'");
  }
  if (hardware_.broadcast && drops) {
    throw OptionError(
        "on-conflict",
        "a broadcast must reach all its outputs, so it cannot be dropped; use 'retry'");
  }
  if (hardware_.broadcast && staged().broadcast_stages() == 0) {
    throw OptionError(
        "broadcast",
        "broadcast tags need one path for each pair, and this wiring does not have that; "
        "use --control switch");
  }
  control_map_ = std::make_shared<ControlMap>(staged(), hardware_.control);
}

Fabric Fabric::with_width(std::uint32_t width) const {
  Fabric wider = *this;
  wider.hardware_.width = width;
  check_ranges(wider.hardware_);
  return wider;
}

std::string Fabric::port_name(Socket socket) const {
  const std::uint32_t endpoint = wiring_->endpoint(socket);
  if (topology_.grid && raw(socket.port) < topology_.grid->ports())
    return topology_.grid->port_name(socket.port);
  if (topology_.structure.is_dynamic() || !wiring_->is_terminal(wiring_->downstream(endpoint)))
    return fmt::format("p{}", raw(socket.port));
  const auto local = raw(socket.port) - graph_->channels(socket.router).size();
  return local == 0 ? "local" : fmt::format("local{}", local);
}

bool Fabric::reaches(Node source, Node destination) const {
  if (!navigator_->traits().partial) return true;
  const Routing& routing = navigator_->routing();
  const Route route = routing.route_one(routing.router_address(graph_->entry(source).router),
                                        routing.terminal_address(destination));
  return (route.first.vcs | route.escape.vcs) != 0;
}

std::uint32_t Fabric::tag_bits(bool on_links) const {
  if (!has_routers()) return staged().columns();
  const auto* const on_grid = dynamic_cast<const GridRouting*>(&navigator_->routing());
  return on_links && on_grid != nullptr ? on_grid->grid().address_bits() + on_grid->local_bits()
                                        : std::max(1U, bits_for(terminals()));
}

std::uint32_t Fabric::via_bits(bool on_links) const {
  if (!has_routers() || navigator_->parts().scheme == Navigator::Scheme::direct) return 0;
  return navigator_->parts().scheme == Navigator::Scheme::either ? 1 : tag_bits(on_links);
}

Tag Fabric::tag(Node source, Node destination) const {
  if (has_routers()) return raw(destination);
  return self_routing() ? make_tag(staged(), tag_kind_, source, destination) : 0;
}

}  // namespace weft
