#include <cmath>
#include <weft/base/error.hpp>

#include "topology/families.hpp"

namespace weft::detail {
namespace {

constexpr std::uint32_t kMaxLinkCycles = 255;

}  // namespace

// With a routers to a group and h global links on each, there are a * h + 1 groups, and one link
// between any two. A group's j-th global link leads j + 1 groups on.
Topology dragonfly(const Sizes& terminals_routers_and_globals) {
  const Sizes& numbers = terminals_routers_and_globals;
  for (const std::uint64_t number : numbers) require_at_least(number, 1, "of each");
  const auto real = [&](std::size_t index) { return static_cast<double>(numbers[index]); };
  const double real_routers = real(1) * (real(1) * real(2) + 1);
  require_size(real_routers, real_routers * real(0), real_routers * (real(1) + real(2)));
  const auto members = static_cast<std::uint32_t>(real(1));
  const auto globals = static_cast<std::uint32_t>(real(2));
  const std::uint32_t groups = members * globals + 1;

  const std::uint64_t global_cycles = numbers.size() > 3 ? numbers[3] : 0;
  if (global_cycles == 1 || global_cycles > kMaxLinkCycles)
    throw InputError("a global link cannot take {} cycles; use 2 to {}", global_cycles,
                     kMaxLinkCycles);

  GraphBuilder builder(groups * members);
  for (std::uint32_t router = 0; router < groups * members; ++router) {
    for (std::uint32_t other = router + 1; other % members != 0; ++other)
      builder.two_way(router, other);
  }
  for (std::uint32_t group = 0; group < groups; ++group) {
    for (std::uint32_t other = group + 1; other < groups; ++other) {
      builder.two_way(group * members + (other - group - 1) / globals,
                      other * members + (group + groups - other - 1) / globals, global_cycles);
    }
  }
  Graph graph = builder.build();
  graph.set_terminals_on_each_router(numbers[0]);
  return make_topology({}, std::move(graph),
                       {Structure::Kind::dragonfly, members, false, false, std::nullopt});
}

std::vector<std::uint32_t> routers_on_plane(std::uint32_t routers, std::uint32_t locals,
                                            std::uint64_t tile_width,
                                            std::uint64_t routers_across) {
  if (tile_width == 0 || locals % tile_width != 0 || routers_across == 0 ||
      routers % routers_across != 0) {
    throw InputError(
        "the rows of the plane are not whole; use widths that divide the {} terminals of a router "
        "and the {} routers",
        locals, routers);
  }
  const std::uint64_t width = tile_width * routers_across;
  return tabulate(routers * locals, [&](std::uint32_t terminal) {
    return terminal / width / (locals / tile_width) * routers_across +
           terminal % width / tile_width;
  });
}

// The k-ary n-flat: the rows of a k-ary n-fly, each merged into a router with k terminals, or
// as many as a third number says. A fourth and a fifth number lay the terminals out on a plane.
Topology flattened_butterfly(const Sizes& radix_and_stages) {
  require_at_least(radix_and_stages[0], 2, "terminals on a router");
  require_at_least(radix_and_stages[1], 2, "stages");
  const double terminals = std::pow(radix_and_stages[0], radix_and_stages[1]);
  require_size(0, terminals, terminals * static_cast<double>(radix_and_stages[1]));
  const auto radix = static_cast<std::uint32_t>(radix_and_stages[0]);
  const auto routers = static_cast<std::uint32_t>(std::lround(terminals)) / radix;

  Graph graph;
  for (std::uint32_t router = 0; router < routers; ++router) {
    std::vector<Channel> channels;
    for (std::uint32_t weight = 1; weight < routers; weight *= radix) {
      const auto first_port = static_cast<std::uint32_t>(channels.size());
      const std::uint32_t digit = router / weight % radix;
      for (std::uint32_t step = 1; step < radix; ++step) {
        channels.push_back({Node{router + ((digit + step) % radix - digit) * weight},
                            Port{first_port + radix - 1 - step}});
      }
    }
    graph.add_router(channels);
  }
  const std::uint64_t locals = radix_and_stages.size() > 2 ? radix_and_stages[2] : radix;
  require_at_least(locals, 1, "terminal on a router");
  require_size(0, static_cast<double>(locals) * routers, 0);
  const bool on_plane = radix_and_stages.size() > 3;
  std::vector<Graph::Ends> ends;
  for (const std::uint32_t router :
       routers_on_plane(routers, locals, on_plane ? radix_and_stages[3] : locals,
                        radix_and_stages.size() > 4 ? radix_and_stages[4] : radix))
    ends.push_back({Node{router}, Node{router}});
  graph.set_terminals(ends);
  return make_topology({}, std::move(graph),
                       {Structure::Kind::flatfly, radix, true, true, std::nullopt});
}

}  // namespace weft::detail
