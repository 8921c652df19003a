#include <fmt/format.h>

#include <weft/commands/embed.hpp>

#include "formats/reports/text_table.hpp"
#include "formats/text/json.hpp"

namespace weft {

using namespace detail;

EmbedResult run_embed(const Description& guest, const Description& host,
                      const EmbedOptions& options) {
  const Topology guest_shape = guest.shaped_topology();
  const Topology host_shape = host.shaped_topology();
  return {guest_shape.name, host_shape.name, embed(guest_shape, host_shape, options.seed)};
}

void print_text(std::ostream& out, const EmbedResult& result) {
  constexpr std::size_t kMostListed = 64;
  const auto& [guest, host, embedding] = result;
  const std::span listed(embedding.mapping.data(), std::min(embedding.mapping.size(), kMostListed));
  out << fmt::format("{} in {}, by {}\n", guest, host, embedding.method)
      << aligned({{"dilation",
                   fmt::format("{}, {}", embedding.dilation,
                               embedding.optimal() ? "optimal"
                                                   : fmt::format("not proven optimal (at least {})",
                                                                 embedding.lower_bound))},
                  {"congestion", fmt::format("{}", embedding.congestion)},
                  {"mapping",
                   fmt::format("{}{}", fmt::join(listed, ","),
                               listed.size() < embedding.mapping.size() ? ",... (--json has it all)"
                                                                        : "")}});
}

void print_json(std::ostream& out, const EmbedResult& result) {
  const auto& [guest, host, embedding] = result;
  print_json(out, Json{{"guest", guest},
                       {"host", host},
                       {"dilation", embedding.dilation},
                       {"congestion", embedding.congestion},
                       {"optimal", embedding.optimal()},
                       {"dilation_lower_bound", embedding.lower_bound},
                       {"method", embedding.method},
                       {"mapping", embedding.mapping}});
}

}  // namespace weft
