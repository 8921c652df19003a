#pragma once

#include <set>
#include <weft/analysis/route_plan.hpp>

#include "analysis/multistage/settings.hpp"
#include "fabric/switch_fabric.hpp"
#include "formats/text/pairs_text.hpp"
#include "support/support.hpp"

namespace weft::test {

/// Plans pairs such as "0:1,3 5:2", with a fault such as "1:2=dead".
inline RoutePlan plan_pairs(const Fabric& fabric, const std::string& pairs,
                            const std::string& fault = "") {
  Faults faults;
  if (!fault.empty()) faults.add(SwitchFabric(fabric).staged(), fault);
  return {fabric, parse_pairs(fabric.topology(), pairs), faults};
}

/// The settings of each pass really connect its pairs.
inline void expect_settings_work(const RoutePlan& plan) {
  std::size_t served = 0;
  for (std::uint32_t pass = 0; pass < plan.passes().count; ++pass) {
    const SwitchFabric fabric(plan.fabric());
    const ControlMap& map = fabric.control_map();
    std::set<Pair> connected;
    for (const auto& [pair, tag] :
         connections_of(plan.network(), map.expand(map.pack(plan.settings(pass))))) {
      if (plan.faults().allow(plan.network(), pair.source, tag)) connected.insert(pair);
    }
    for (const std::uint32_t pair : plan.pairs_in_pass(pass))
      served += connected.count(plan.pairs()[pair]);
  }
  EXPECT_EQ(served, plan.pairs().size());
}

}  // namespace weft::test
