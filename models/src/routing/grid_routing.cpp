#include "routing/grid_routing.hpp"

#include <algorithm>
#include <weft/base/bits.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/grid_routing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<std::int32_t, RouteBatch::kPadding>;
using Words = hn::Vec<Lanes>;

HWY_INLINE Words each(std::uint32_t value) {
  return hn::Set(Lanes(), static_cast<std::int32_t>(value));
}
HWY_INLINE Words vc_field(VcSet vcs) { return each(Hop{Port{}, vcs}.packed()); }

// What one dimension offers.
struct Step {
  hn::Mask<Lanes> productive;
  hn::Mask<Lanes> down;
  Words hop;
};

HWY_INLINE Step step_in(const Grid::Dimension& dimension, Words router, Words destination,
                        std::uint32_t vcs) {
  const Words field = each(low_bits(bits_for(dimension.size)) << dimension.first_bit);
  const Words here = hn::And(router, field);
  const Words goal = hn::And(destination, field);
  const auto behind = hn::Lt(goal, here);
  auto down = behind;
  Words allowed = vc_field(first_vcs(vcs));
  if (dimension.wraps) {
    const Words size = each(dimension.size << dimension.first_bit);
    const Words steps_up = hn::Add(hn::Sub(goal, here), hn::IfThenElseZero(behind, size));
    down = hn::Gt(
        hn::Add(hn::Add(steps_up, steps_up), hn::And(here, each(1U << dimension.first_bit))), size);
    allowed = hn::IfThenElse(hn::Xor(down, behind), vc_field(vc_share(0, 2, vcs)),
                             vc_field(vc_share(1, 2, vcs)));
  }
  return {hn::Ne(here, goal), down,
          hn::Or(allowed, hn::IfThenElse(down, each(raw(dimension.port(true))),
                                         each(raw(dimension.port(false)))))};
}

template <bool Adaptive>
HWY_INLINE void route_heads(const GridRouting& routing, const RouteBatch& batch) {
  using Rule = GridRouting::Rule;
  const GridRouting::Settings settings = routing.settings();
  const auto local_bits = static_cast<int>(routing.local_bits());
  const std::uint32_t vcs = routing.ordered_vcs();
  const Words first_terminal = each(Hop{
      Port{routing.grid().ports()}, first_vcs(routing.traits().ordered ? 1 : settings.vcs), true}
                                        .packed());
  const auto load = [](const Address* from) HWY_ATTR {
    return hn::LoadU(Lanes(), reinterpret_cast<const std::int32_t*>(from));
  };
  const auto store = [](Words hops, std::uint32_t* to) HWY_ATTR {
    hn::StoreU(hops, Lanes(), reinterpret_cast<std::int32_t*>(to));
  };

  for (std::size_t i = 0; i < batch.size; i += hn::Lanes(Lanes())) {
    const Words address = load(batch.destinations + i);
    const Words router = hn::ShiftRightSame(load(batch.routers + i), local_bits);
    const Words destination = hn::ShiftRightSame(address, local_bits);
    const Words arrived = hn::Add(first_terminal, hn::And(address, each(low_bits(local_bits))));
    Words lowest = arrived;
    Words highest = arrived;
    std::uint32_t first_moves = settings.first_moves;
    auto any_first = hn::FirstN(Lanes(), 0);
    for (const Grid::Dimension& dimension : routing.grid().dimensions()) {
      const Step step = step_in(dimension, router, destination, vcs);
      auto takes = step.productive;
      auto restarts = hn::Eq(lowest, arrived);
      if (Adaptive && settings.rule == Rule::turn_model) {
        const Words first =
            hn::IfThenElse(step.down, each(bit_at(first_moves, 1)), each(bit_at(first_moves, 0)));
        first_moves >>= 2;
        const auto is_first = hn::And(takes, hn::Eq(first, each(1)));
        restarts = hn::Or(restarts, hn::AndNot(any_first, is_first));
        takes = hn::Or(is_first, hn::AndNot(any_first, takes));
        any_first = hn::Or(any_first, is_first);
      }
      lowest = hn::IfThenElse(hn::And(takes, restarts), step.hop, lowest);
      highest = hn::IfThenElse(takes, step.hop, highest);
    }
    if (!Adaptive) {
      store(settings.rule == Rule::descending ? highest : lowest, batch.first + i);
    } else if (settings.rule == Rule::turn_model) {
      store(lowest, batch.first + i);
      store(highest, batch.second + i);
      store(each(0), batch.escape + i);
    } else {
      const Words adaptive_vcs = vc_field(first_vcs(settings.vcs) ^ first_vcs(vcs));
      const auto is_here = hn::Eq(lowest, arrived);
      store(hn::IfThenElse(is_here, arrived, hn::Or(hn::And(lowest, each(0xffff)), adaptive_vcs)),
            batch.first + i);
      store(hn::IfThenElse(is_here, arrived, hn::Or(hn::And(highest, each(0xffff)), adaptive_vcs)),
            batch.second + i);
      store(lowest, batch.escape + i);
    }
  }
}

void route_on_grid(const GridRouting& routing, const RouteBatch& batch) {
  routing.traits().adaptive ? route_heads<true>(routing, batch)
                            : route_heads<false>(routing, batch);
}

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail {

HWY_EXPORT(route_on_grid);

GridRouting::GridRouting(std::shared_ptr<const Grid> grid, Settings settings)
    : grid_(std::move(grid)), settings_(settings), ordered_vcs_(settings.vcs) {
  const auto& dimensions = grid_->dimensions();
  const auto rings = static_cast<std::size_t>(std::count_if(
      dimensions.begin(), dimensions.end(), [](const auto& dimension) { return dimension.wraps; }));
  traits_.vcs_needed = rings > 0 ? 2 : 1;
  traits_.adaptive = settings.rule == Rule::turn_model || settings.rule == Rule::adaptive;
  traits_.ordered =
      !traits_.adaptive && (settings.vcs == 1 || (settings.vcs == 2 && rings == dimensions.size()));
  if (settings.rule != Rule::adaptive) return;
  ordered_vcs_ = std::clamp(settings.vcs - 1, 1U, traits_.vcs_needed);
  traits_.escape_vcs = first_vcs(ordered_vcs_);
  ++traits_.vcs_needed;
}

std::uint32_t GridRouting::local_bits() const { return bits_for(settings_.locals); }

void GridRouting::route(const RouteBatch& batch) const {
  HWY_DYNAMIC_DISPATCH(route_on_grid)(*this, batch);
}

}  // namespace weft::detail
#endif
