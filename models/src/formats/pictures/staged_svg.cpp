#include <fmt/core.h>

#include <map>
#include <set>
#include <weft/base/error.hpp>

#include "formats/pictures/staged_picture.hpp"
#include "formats/pictures/svg.hpp"
#include "formats/reports/text_table.hpp"

namespace weft::detail {
namespace {

constexpr std::uint32_t kMaxDrawnPasses = 8;
constexpr std::string_view kStyle = R"(
text { font: 11px sans-serif; fill: #222; text-anchor: middle }
.caption { font-size: 15px; font-weight: bold; text-anchor: start }
.stage { font-size: 13px }
.port { font: bold 12px monospace }
.line { font: 9px monospace; fill: #555 }
.state { font-size: 10px }
.alarm { font-size: 10px; font-weight: bold; fill: #c00 }
.wire { fill: none; stroke: #b5b5b5 }
.path { fill: none; stroke-width: 2.2; stroke-linejoin: round }
.switch { fill: #f6f6f6; stroke: #333 }
.conflict { fill: #ffdcdc; stroke: #c00; stroke-width: 2.5 }
.faulty { fill: #ffeeb8; stroke: #a60; stroke-width: 2; stroke-dasharray: 4 2 }
)";

// One drawing of the network, with its top left corner at the origin.
class Panel {
 public:
  Panel(const RoutePlan& plan, std::optional<std::uint32_t> pass)
      : plan_(plan),
        network_(plan.network()),
        picture_(plan, pass),
        stub_(10 + 5.5 * network_.address_bits()),
        gap_(50 + 2.0 * network_.ports()),
        margin_(24 + 7.5 * network_.address_bits()) {}

  double width() const { return 2 * margin_ + left(network_.columns()) - margin_; }
  double height() const { return y(network_.ports() - 1) + 44; }

  std::string draw() const {
    std::string svg = svg_text(12, 24, "caption", picture_.caption);
    for (std::uint32_t rank = 0; rank <= network_.columns(); ++rank) {
      for (std::uint32_t from = 0; from < network_.ports(); ++from) {
        svg +=
            fmt::format("<polyline class=\"wire\" points=\"{}\"/>\n", link_points(rank, from, 0));
      }
    }
    for (std::uint32_t column = 0; column < network_.columns(); ++column) {
      svg += svg_text(left(column) + kBoxWidth / 2, 50, "stage",
                      fmt::format("stage {}", network_.stage_number(column)));
      for (std::uint32_t upper = 0; upper < network_.ports(); upper += 2)
        svg += draw_switch(column, upper);
    }
    return svg + draw_paths() + draw_labels();
  }

 private:
  static constexpr double kBoxWidth = 48;
  static constexpr double kPortPitch = 24;
  static constexpr double kSwitchPitch = 68;

  double left(std::uint32_t column) const {
    return margin_ + (column + 1) * (2 * stub_ + gap_) + column * kBoxWidth;
  }
  static double y(std::uint32_t position) {
    return 76 + (position >> 1) * kSwitchPitch + position % 2 * kPortPitch;
  }

  std::string link_points(std::uint32_t rank, std::uint32_t from, double shift) const {
    const double end = left(rank);
    const double start = end - 2 * stub_ - gap_;
    return fmt::format("{0:.1f},{4:.1f} {1:.1f},{4:.1f} {2:.1f},{5:.1f} {3:.1f},{5:.1f} ", start,
                       start + stub_, end - stub_, end, y(from) + shift,
                       y(network_.links(rank)[from]) + shift);
  }

  std::string draw_switch(std::uint32_t column, std::uint32_t upper) const {
    const StagedPicture::Switch& drawn = picture_.switches[network_.switch_index(column, upper)];
    const bool faulty = drawn.stuck || drawn.dead;
    const double x = left(column);
    std::string svg = fmt::format(
        "<rect class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\" width=\"{}\" height=\"{}\" "
        "rx=\"3\"><title>stage {} switch {}</title></rect>\n",
        drawn.conflict ? "conflict"
        : faulty       ? "faulty"
                       : "switch",
        x, y(upper) - 11, kBoxWidth, kPortPitch + 22, network_.stage_number(column), upper / 2);
    for (std::uint32_t output = 0; output < 2 && drawn.state; ++output) {
      svg += fmt::format("<path class=\"wire\" d=\"M{:.1f},{:.1f} L{:.1f},{:.1f}\"/>\n", x,
                         y(upper + selected_input(*drawn.state, output)), x + kBoxWidth,
                         y(upper + output));
    }
    std::string words(drawn.conflict ? "conflict"
                      : drawn.dead   ? "dead"
                      : drawn.state  ? to_string(*drawn.state)
                                     : "");
    if (drawn.stuck) words = "stuck " + words;
    return svg + svg_text(x + kBoxWidth / 2, y(upper + 1) + 23,
                          drawn.conflict || faulty ? "alarm" : "state",
                          fmt::format("{}{}{}", upper / 2, words.empty() ? "" : ": ", words));
  }

  // Paths of different sources that share a link run side by side.
  std::string draw_paths() const {
    const auto link_of = [&](std::uint32_t rank, std::uint32_t pair) {
      return std::pair(rank, rank == 0 ? raw(plan_.pairs()[pair].source)
                                       : plan_.paths().at(rank - 1, pair).out());
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::set<Node>> sharers;
    for (const std::uint32_t pair : picture_.pairs) {
      for (std::uint32_t rank = 0; rank <= network_.columns(); ++rank)
        sharers[link_of(rank, pair)].insert(plan_.pairs()[pair].source);
    }
    std::string svg;
    for (const std::uint32_t pair : picture_.pairs) {
      const auto [source, destination] = plan_.pairs()[pair];
      std::string points;
      for (std::uint32_t rank = 0; rank <= network_.columns(); ++rank) {
        const std::set<Node>& sources = sharers[link_of(rank, pair)];
        const auto count = static_cast<double>(sources.size());
        const double lane =
            static_cast<double>(std::distance(sources.begin(), sources.find(source))) -
            (count - 1) / 2;
        points += link_points(rank, link_of(rank, pair).second, lane * std::min(2.6, 10 / count));
      }
      svg += fmt::format(
          "<polyline class=\"path\" stroke=\"{}\" points=\"{}\"><title>{} to "
          "{}</title></polyline>\n",
          color_of(source), points, raw(source), raw(destination));
    }
    return svg;
  }

  std::string draw_labels() const {
    const auto label = [&](std::uint32_t line) { return binary(line, network_.address_bits()); };
    std::string svg;
    for (std::uint32_t position = 0; position < network_.ports(); ++position) {
      svg += svg_text(margin_ / 2 + 4, y(position) + 4, "port", label(position));
      svg += svg_text(width() - margin_ / 2 - 4, y(position) + 4, "port", label(position));
      for (std::uint32_t column = 0; column < network_.columns(); ++column) {
        for (const double x : {left(column) - stub_ / 2, left(column) + kBoxWidth + stub_ / 2}) {
          svg += svg_text(x, y(position) - 4, "line", label(network_.line(column, position)));
        }
      }
    }
    return svg;
  }

  static const char* color_of(Node source) {
    constexpr std::array<const char*, 11> kColors{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                  "#56b4e9", "#d55e00", "#7b3fb5", "#8c8c00",
                                                  "#8c510a", "#222222", "#e7298a"};
    return kColors[raw(source) % kColors.size()];
  }

  const RoutePlan& plan_;
  const StagedNetwork& network_;
  StagedPicture picture_;
  double stub_;
  double gap_;
  double margin_;
};

}  // namespace

std::string staged_svg(const RoutePlan& plan) {
  if (plan.fabric().terminals() > kMaxSvgPorts) {
    throw OptionError(
        "svg", fmt::format("a picture of {} ports is over the limit of {}; draw a smaller network",
                           plan.fabric().terminals(), kMaxSvgPorts));
  }
  const Panel whole(plan, std::nullopt);
  std::string body = whole.draw();
  double height = whole.height();
  const std::uint32_t passes = plan.passes().count > 1 ? plan.passes().count : 0;
  for (std::uint32_t pass = 0; pass < std::min(passes, kMaxDrawnPasses);
       ++pass, height += whole.height()) {
    body += fmt::format("<g transform=\"translate(0,{:.0f})\">\n{}</g>\n", height,
                        Panel(plan, pass).draw());
  }
  if (passes > kMaxDrawnPasses) {
    body += svg_text(12, height + 14, "caption",
                     fmt::format("and {} more passes", passes - kMaxDrawnPasses));
    height += 30;
  }
  return svg_document(whole.width(), height, plan.fabric().topology().name, kStyle, body);
}

}  // namespace weft::detail
