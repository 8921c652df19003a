#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include <weft/analysis/route_plan.hpp>

namespace weft::detail {

/// What a drawing of a staged network shows, whatever it is drawn with.
struct StagedPicture {
  struct Switch {
    std::uint8_t joins = 0;  ///< bit 2 * input + output, for each way through it that is drawn
    std::optional<SwitchState> state;
    bool conflict = false;
    bool stuck = false;
    bool dead = false;
  };

  /// All the pairs at once, or those of one pass.
  StagedPicture(const RoutePlan& plan, std::optional<std::uint32_t> pass);

  std::string caption;
  std::vector<std::uint32_t> pairs;
  std::vector<Switch> switches;
  std::vector<bool> link_used;  ///< by rank, and then sending position
};

inline constexpr std::uint32_t kMaxSvgPorts = 256;
inline constexpr std::uint32_t kMaxTextPorts = 16;

/// All the pairs at once, with their conflicts, and below that each pass if there are several.
std::string staged_svg(const RoutePlan& plan);

/// All the pairs at once, in box-drawing characters.
std::string staged_text_drawing(const RoutePlan& plan);

}  // namespace weft::detail
