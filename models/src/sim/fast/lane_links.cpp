#include "sim/fast/lane_links.hpp"

#include <algorithm>
#include <weft/base/bits.hpp>

namespace weft::detail {
namespace {

constexpr char kZeroByte = '\x80';

}  // namespace

void LaneLinks::add_vector(std::span<const std::int64_t> sources) {
  const std::size_t vector_bytes = lanes_ * lane_bytes_;
  const auto group_bytes = static_cast<std::int64_t>(std::min<std::size_t>(16, vector_bytes));
  const auto lane_bytes = static_cast<std::int64_t>(lane_bytes_);

  // A shuffle moves bytes only within a group. `reach` is the offset of the load that would put a
  // lane's source at the start of that lane's group, so a load up to a group lower serves it too.
  struct Need {
    std::int64_t reach;
    std::int64_t byte;
    auto operator<=>(const Need&) const = default;
  };
  std::vector<Need> needs;
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    const auto byte = static_cast<std::int64_t>(lane) * lane_bytes;
    if (sources[lane] != kNoSource)
      needs.push_back({sources[lane] * lane_bytes - byte / group_bytes * group_bytes, byte});
  }
  std::sort(needs.begin(), needs.end());

  auto need = needs.begin();
  do {
    const std::int64_t offset = need == needs.end() ? 0 : need->reach;
    std::string shuffle(round_up(vector_bytes, 2), kZeroByte);
    for (; need != needs.end() && need->reach < offset + group_bytes; ++need) {
      for (std::int64_t i = 0; i < lane_bytes; ++i)
        shuffle[need->byte + i] = static_cast<char>(need->reach - offset + i);
    }
    add_term(offset, shuffle);
  } while (need != needs.end());
  terms_.back().shuffle |= 1;
  first_terms_.push_back(terms_.size());
}

void LaneLinks::add_term(std::int64_t offset, const std::string& shuffle) {
  const auto [known, is_new] = known_shuffles_.try_emplace(shuffle, shuffles_.size());
  if (is_new) shuffles_.insert(shuffles_.end(), shuffle.begin(), shuffle.end());
  terms_.push_back({static_cast<std::uint32_t>(offset), known->second});
}

}  // namespace weft::detail
