#include <weft/commands/sweep.hpp>
#include <weft/commands/version.hpp>
#include <weft/testbenches/synthesis.hpp>

#include "base/cache_folder.hpp"

namespace weft {

DesignArea synthesised_area(const Fabric& fabric) {
  const auto [each, elements] = element_area(fabric);
  return {each.lut4 * elements, each.flip_flops * elements};
}

std::filesystem::path cached_journal(const SweepPlan& plan) {
  if (plan.reads_pipe) return {};
  try {
    return detail::cache_folder() / "sweeps" /
           fmt::format("{}-{}.jsonl", version(), plan.fingerprint);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace weft
