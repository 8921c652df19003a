#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <weft/fabric/control_map.hpp>
#include <weft/fabric/hardware.hpp>
#include <weft/fabric/wiring.hpp>
#include <weft/routing/multicast.hpp>
#include <weft/routing/navigator.hpp>
#include <weft/routing/tags.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// A checked description, from which every back end is built. Copies share the tables.
class Fabric {
 public:
  static constexpr std::uint64_t kMaxQueues = 1U << 25;

  /// Throws an InputError if the hardware does not suit the topology. A `routing` of the caller's
  /// own replaces the one that `hardware` names.
  explicit Fabric(Topology topology, Hardware hardware = {},
                  std::shared_ptr<const Routing> routing = nullptr);

  /// As the hardware options shape it, and as it was given.
  const Topology& topology() const { return topology_; }
  const Topology& given_topology() const { return given_topology_; }
  /// With every choice filled in, and the other element's options at their defaults.
  const Hardware& hardware() const { return hardware_; }
  bool has_routers() const { return hardware_.element == Element::router; }

  /// Each node has a terminal for each message class: number node * classes + class.
  std::uint32_t nodes() const { return topology_.terminals(); }
  std::uint32_t terminals() const { return nodes() * hardware_.classes; }
  /// 1 for exchange switches.
  std::uint32_t vcs() const { return hardware_.vcs.value_or(1); }

  /// The same fabric with another data width, which changes no timing.
  Fabric with_width(std::uint32_t width) const;

  // Fabrics of routers.
  /// With a terminal for each class.
  const Graph& graph() const { return *graph_; }
  const Wiring& wiring() const { return *wiring_; }
  const Navigator& navigator() const { return *navigator_; }
  /// With `multicast`.
  const BranchTable& branches() const { return *branches_; }
  std::string port_name(Socket socket) const;
  /// Whether a route joins these terminals.
  bool reaches(Node source, Node destination) const;

  // Fabrics of exchange switches.
  const StagedNetwork& staged() const { return *topology_.staged; }
  bool self_routing() const { return hardware_.control == Control::self; }
  TagKind tag_kind() const { return tag_kind_; }
  const ControlMap& control_map() const { return *control_map_; }

  /// What a terminal puts beside the data: the destination itself for routers, or the routing tag.
  Tag tag(Node source, Node destination) const;

  /// The bits of such a tag, or with `on_links` of the tag or the address that inner links carry.
  std::uint32_t tag_bits(bool on_links) const;
  /// The same for a packet's `via`; 0 if the routing makes no random choice.
  std::uint32_t via_bits(bool on_links) const;

  /// Whether packets from one terminal to another always arrive in order.
  bool keeps_order() const { return !has_routers() || navigator_->keeps_order(); }

 private:
  // It can take long, and every back end asks, so it notes a pass for all copies.
  friend void require_safe(const Fabric& fabric);

  void configure_routers(std::shared_ptr<const Routing> routing);
  void check_router_options() const;
  void configure_switches();

  Topology given_topology_;
  Topology topology_;
  Hardware hardware_;
  std::shared_ptr<const Graph> graph_;
  std::shared_ptr<const Navigator> navigator_;
  std::shared_ptr<const Wiring> wiring_;
  std::shared_ptr<const BranchTable> branches_;
  std::shared_ptr<const ControlMap> control_map_;
  std::shared_ptr<std::atomic<bool>> found_safe_ = std::make_shared<std::atomic<bool>>(false);
  TagKind tag_kind_ = TagKind::destination;
};

}  // namespace weft
