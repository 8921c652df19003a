#include "hardware/request.hpp"

#include "hardware/request_lanes-inl.hpp"

namespace weft::detail {

Request request_of(const RouterMode& mode, const Front& front,
                   const std::function<OutputVcs(Port)>& output_at) {
  namespace hn = hwy::HWY_NAMESPACE;
  using OneLane = hn::CappedTag<std::uint16_t, 1>;
  using Rules = HWY_NAMESPACE::RequestLanes<OneLane, false>;
  const auto lane = [](std::uint32_t value) { return HWY_NAMESPACE::LaneOps<OneLane>::all(value); };

  std::array<std::uint16_t, kHeadFields> fields{};
  const HeadPlanes<std::uint16_t> head{fields.data(), 1};
  head.show(0, front.route.first, 1);
  head.show_choices(0, front.route.second, front.route.escape);
  const Rules::Request request = Rules::of_front(
      mode, lane(raw(front.held.port)), lane(front.held.vcs),
      [&](HeadField field) { return lane(head.at(0, field)); },
      [&](Rules::Vec port) {
        const OutputVcs output = output_at(Port{hn::GetLane(port)});
        return Rules::survey(mode, mode.vcs, lane(output.busy),
                             [&](std::size_t vc) { return lane(output.spent[vc]); });
      });
  return {{Port{hn::GetLane(request.port)}, hn::GetLane(request.allowed)},
          hn::GetLane(request.usable)};
}

}  // namespace weft::detail
