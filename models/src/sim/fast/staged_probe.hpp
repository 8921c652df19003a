#pragma once

#include "fabric/switch_fabric.hpp"
#include "sim/fast/switch_lane_map.hpp"
#include "sim/inspect/inspection.hpp"
#include "sim/packet_table.hpp"

namespace weft::detail {

/// Reads the planes of the fast network of exchange switches between cycles.
class StagedProbe final : public Inspection {
 public:
  /// Each has an entry for each position of the map.
  struct Planes {
    const std::uint32_t* labels;
    const std::uint32_t* tags;
    const std::uint32_t* masks;  ///< null without broadcast tags
    const std::uint32_t* ready;
    const std::uint32_t* registers;
  };

  /// `stepped` is false after a cycle that was skipped, in which the planes were not written.
  StagedProbe(SwitchFabric fabric, const SwitchLaneMap& map, Planes planes,
              const PacketTable& packets, const bool& stepped)
      : fabric_(std::move(fabric)),
        map_(map),
        planes_(planes),
        packets_(packets),
        stepped_(stepped) {}

  void sent(std::span<VcSet> links) const override;
  void streams(std::span<StreamProbe> links) const override;

 private:
  SwitchFabric fabric_;
  const SwitchLaneMap& map_;
  Planes planes_;
  const PacketTable& packets_;
  const bool& stepped_;
};

}  // namespace weft::detail
