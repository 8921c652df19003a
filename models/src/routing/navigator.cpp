#include "routing/navigator.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <weft/base/bits.hpp>

#include "routing/grid_routing.hpp"

namespace weft::detail {
namespace {

bool to_terminal(std::uint32_t hop) { return (hop & Hop::kTerminalBit) != 0; }

// Terminals have links of their own, on which every class and phase uses the same VCs.
std::uint32_t shifted(std::uint32_t hop, std::uint32_t vcs) {
  return (hop & 0xffff) | (hop & ~0xffffU) << (to_terminal(hop) ? 0 : vcs);
}

}  // namespace

Navigator::Navigator(Parts parts, std::uint32_t terminals)
    : parts_(std::move(parts)), traits_(parts_.routing->traits()), addresses_(terminals) {
  for (std::uint32_t terminal = 0; terminal < terminals; ++terminal)
    addresses_[terminal] = routing().terminal_address(Node{terminal});
  if (const auto* grid = dynamic_cast<const GridRouting*>(&routing()))
    class_field_ = low_bits(grid->local_bits());
}

std::uint32_t Navigator::vias() const {
  return parts_.scheme == Scheme::direct   ? 1
         : parts_.scheme == Scheme::either ? 2
                                           : addresses_.size();
}

void Navigator::route_in_context(const HeadBatch& batch) const {
  routing().route(batch);
  constexpr std::size_t kChunk = 4 * RouteBatch::kPadding;
  std::array<std::uint32_t, kChunk> others;
  const Scheme scheme = parts_.scheme;
  for (std::size_t first = 0; first < batch.size; first += kChunk) {
    const std::size_t count = std::min(kChunk, batch.size - first);
    if (scheme == Scheme::either) {
      parts_.alternative->route(
          {count, batch.routers + first, batch.destinations + first, others.data()});
    } else if (scheme != Scheme::direct) {
      routing().route({count, batch.routers + first, batch.vias + first, others.data()});
    }
    for (std::size_t i = first; i < first + count; ++i) {
      const std::uint32_t base = parts_.classes == 1 ? 0
                                                     : (batch.destinations[i] & class_field_) %
                                                           parts_.classes * class_vcs();
      const bool injected = batch.arrivals[i] == kFromTerminal;
      const std::uint32_t arrival = batch.arrivals[i] - base;
      const std::uint32_t direct = batch.first[i];
      if (scheme == Scheme::direct) {
        // A head that enters a sink has a terminal's VC, which can be below those of its class.
        const bool escaped =
            !injected && arrival < parts_.vcs && bit_at(traits_.escape_vcs, arrival) != 0;
        batch.first[i] = escaped ? 0 : shifted(direct, base);
        if (!traits_.adaptive) continue;
        batch.second[i] = escaped ? 0 : shifted(batch.second[i], base);
        batch.escape[i] = shifted(batch.escape[i], base);
      } else if (scheme == Scheme::either) {
        batch.first[i] = batch.vias[i] == 0 ? shifted(direct, base)
                                            : shifted(others[i - first], base + parts_.vcs);
      } else {
        const std::uint32_t onward = shifted(direct, base + parts_.vcs);
        const bool past_via =
            to_terminal(others[i - first]) || (!injected && arrival >= parts_.vcs);
        const std::uint32_t hop = past_via ? onward : shifted(others[i - first], base);
        batch.first[i] = scheme == Scheme::ugal && injected ? onward : hop;
        if (scheme != Scheme::ugal) continue;
        batch.second[i] = injected && to_terminal(direct) ? onward : hop;
        batch.escape[i] = 0;
      }
    }
  }
}

Route Navigator::route_one(Node router, Header header, std::uint32_t arrival) const {
  using Padded = std::array<std::uint32_t, RouteBatch::kPadding>;
  const std::array<Padded, 4> in{
      {{routing().router_address(router)}, {header.destination}, {header.via}, {arrival}}};
  std::array<Padded, 3> hops{};
  route({{1, in[0].data(), in[1].data(), hops[0].data(), hops[1].data(), hops[2].data()},
         in[2].data(),
         in[3].data()});
  return {Hop::unpack(hops[0][0]), Hop::unpack(hops[1][0]), Hop::unpack(hops[2][0])};
}

std::vector<PathStep> trace_path(const Graph& graph, const Navigator& navigator, Node source,
                                 Node destination, Node via) {
  const Header header = navigator.header(destination, via);
  const Socket exit = graph.exit(destination);
  std::vector<PathStep> path;
  std::uint32_t arrival = kFromTerminal;
  for (Node router = graph.entry(source).router; path.size() < 2 * std::size_t{graph.routers()};) {
    const Route route = navigator.route_one(router, header, arrival);
    const Hop hop = route.first.vcs != 0 ? route.first : route.escape;
    if (hop.vcs == 0) break;
    path.push_back({router, hop});
    if (router == exit.router && hop.port == exit.port) return path;
    const auto channels = graph.channels(router);
    if (raw(hop.port) >= channels.size() || !channels[raw(hop.port)].connected()) break;
    router = channels[raw(hop.port)].to;
    arrival = std::countr_zero(hop.vcs);
  }
  return {};
}

}  // namespace weft::detail
