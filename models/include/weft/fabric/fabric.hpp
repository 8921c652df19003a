#pragma once

#include <memory>
#include <string>
#include <weft/fabric/hardware.hpp>
#include <weft/routing/routing.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

namespace detail {
class BranchTable;
class ControlMap;
class Navigator;
class Wiring;
enum class TagKind;
}  // namespace detail

/// A checked description, from which every back end is built. Copies are cheap.
class Fabric {
 public:
  static constexpr std::uint64_t kMaxQueues = 1U << 25;

  /// Throws an InputError if the hardware does not suit the topology. A `routing` of the caller's
  /// own replaces the one that `hardware` names.
  explicit Fabric(Topology topology, Hardware hardware = {},
                  std::shared_ptr<const Routing> routing = nullptr);

  /// As the hardware options shape it, and as it was given.
  const Topology& topology() const { return parts_->topology; }
  const Topology& given_topology() const { return parts_->given_topology; }
  /// With every choice filled in, and the other element's options at their defaults.
  const Hardware& hardware() const { return parts_->hardware; }
  bool has_routers() const { return parts_->hardware.element == Element::router; }

  /// Each node has a terminal for each message class: number node * classes + class.
  std::uint32_t nodes() const { return parts_->topology.terminals(); }
  std::uint32_t terminals() const { return nodes() * parts_->hardware.classes; }
  /// 1 for exchange switches.
  std::uint32_t vcs() const { return parts_->hardware.vcs.value_or(1); }

  /// The same fabric with another data width, which changes no timing.
  Fabric with_width(std::uint32_t width) const;

  // Fabrics of routers.
  /// With a terminal for each class.
  const Graph& graph() const { return *parts_->graph; }
  const detail::Wiring& wiring() const { return *parts_->wiring; }
  const detail::Navigator& navigator() const { return *parts_->navigator; }
  /// With `multicast`.
  const detail::BranchTable& branches() const { return *parts_->branches; }
  std::string port_name(Socket socket) const;
  /// Whether a route joins these terminals.
  bool reaches(Node source, Node destination) const;

  // Fabrics of exchange switches.
  const StagedNetwork& staged() const { return *parts_->topology.staged; }
  bool self_routing() const { return parts_->hardware.control == Control::self; }
  detail::TagKind tag_kind() const { return parts_->tag_kind; }
  const detail::ControlMap& control_map() const { return *parts_->control_map; }

  /// What a terminal puts beside the data: the destination itself for routers, or the routing tag.
  Tag tag(Node source, Node destination) const;

  /// The bits of such a tag, or with `on_links` of the tag or the address that inner links carry.
  std::uint32_t tag_bits(bool on_links) const;
  /// The same for a packet's `via`; 0 if the routing makes no random choice.
  std::uint32_t via_bits(bool on_links) const;

  /// Whether packets from one terminal to another always arrive in order.
  bool keeps_order() const;

 protected:
  /// Set by SafeFabric and kept by copies, since the check can take long.
  bool found_safe_ = false;

 private:
  struct Parts {
    Topology given_topology;
    Topology topology;
    Hardware hardware;
    std::shared_ptr<const Graph> graph{};
    std::shared_ptr<const detail::Navigator> navigator{};
    std::shared_ptr<const detail::Wiring> wiring{};
    std::shared_ptr<const detail::BranchTable> branches{};
    std::shared_ptr<const detail::ControlMap> control_map{};
    detail::TagKind tag_kind{};

    void configure_routers(std::shared_ptr<const Routing> routing);
    void check_router_options() const;
    void configure_switches();
  };

  std::shared_ptr<const Parts> parts_;
};

}  // namespace weft
