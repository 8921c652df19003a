#include <algorithm>

#include "analysis/embedding/embedding_parts.hpp"

namespace weft::detail {
namespace {

using Dimensions = std::vector<Grid::Dimension>;

constexpr std::int64_t kMostAssignments = 200'000;

std::uint64_t size_of(const Dimensions& dimensions) {
  std::uint64_t size = 1;
  for (const Grid::Dimension& dimension : dimensions) size *= dimension.size;
  return size;
}

// Seen as a sheet whose columns are one dimension and whose rows snake through the rest, a grid
// holds a comb: teeth on pairs of rows, and a way back along column 0. Gives that dimension, if one
// will do.
std::optional<std::size_t> comb_dimension(const Dimensions& dimensions, std::uint64_t length) {
  for (std::size_t index = 0; index < dimensions.size(); ++index) {
    const std::uint64_t columns = dimensions[index].size;
    const std::uint64_t rows = size_of(dimensions) / columns;
    const bool even_fits =
        length % 2 == 0 && rows > 1 && length <= 2 * rows + rows / 2 * 2 * (columns - 2);
    if (even_fits || (dimensions[index].wraps && length == rows * columns)) return index;
  }
  return std::nullopt;
}

std::vector<std::uint32_t> ring_through(Dimensions dimensions, std::uint32_t length) {
  const auto index = comb_dimension(dimensions, length);
  if (!index) {
    const auto path = snake_through(dimensions);
    return tabulate(length, [&](std::uint32_t place) {
      return path[2 * place < length ? 2 * place : 2 * (length - place) - 1];
    });
  }
  const Grid::Dimension across = dimensions[*index];
  dimensions.erase(dimensions.begin() + static_cast<std::ptrdiff_t>(*index));
  std::vector<std::uint32_t> rows = snake_through(dimensions);
  rows.resize(std::min<std::size_t>(rows.size(), std::max(1U, length / 2)));
  // A last row without a partner can only be used whole, by its wrap link.
  const bool whole = length == rows.size() * across.size;
  std::uint32_t spare = length - 2 * rows.size();
  std::vector<std::uint32_t> ring;
  for (std::size_t row = 0, reach = 0; row < rows.size(); ++row) {
    if (row % 2 == 0)
      reach = whole ? across.size - 1
                    : 1 + (row + 1 < rows.size() ? std::min(across.size - 2, spare / 2) : 0);
    if (!whole) spare -= reach - 1;
    for (std::uint32_t step = 0; step < reach; ++step)
      ring.push_back(rows[row] + (row % 2 == 0 ? 1 + step : reach - step) * across.stride);
  }
  ring.insert(ring.end(), rows.rbegin(), rows.rend());
  return ring;
}

// Deals the host's dimensions out to the guest's, so that each has room and, if it can be, every
// ring closes.
class Dealer {
 public:
  Dealer(const Grid& guest, const Grid& host)
      : guest_(guest.dimensions()), host_(host.dimensions()), hands_(guest_.size()) {
    deal(0);
  }

  std::optional<std::vector<Dimensions>> best;

 private:
  bool satisfied(std::size_t index) const {
    return size_of(hands_[index]) >= guest_[index].size &&
           (!guest_[index].wraps || comb_dimension(hands_[index], guest_[index].size));
  }

  void deal(std::size_t next) {
    bool fits = true;
    bool perfect = true;
    for (std::size_t index = 0; index < guest_.size(); ++index) {
      fits = fits && size_of(hands_[index]) >= guest_[index].size;
      perfect = perfect && satisfied(index);
    }
    if (perfect || (fits && !best)) best = hands_;
    if (perfect) tries_ = 0;
    for (std::size_t index = 0; next < host_.size() && index < guest_.size() && --tries_ > 0;
         ++index) {
      if (satisfied(index)) continue;
      hands_[index].push_back(host_[next]);
      deal(next + 1);
      hands_[index].pop_back();
    }
  }

  const Dimensions& guest_;
  const Dimensions& host_;
  std::vector<Dimensions> hands_;
  std::int64_t tries_ = kMostAssignments;
};

}  // namespace

std::vector<std::uint32_t> snake_through(const Dimensions& dimensions) {
  std::vector<std::uint32_t> path{0};
  for (const Grid::Dimension& dimension : dimensions) {
    const std::size_t length = path.size();
    for (std::size_t i = length; i < length * dimension.size; ++i)
      path.push_back(path[i - 1 - 2 * (i % length)] + dimension.stride);
  }
  return path;
}

std::optional<Mapping> grid_in_grid(const Grid& guest, const Grid& host) {
  const auto hands = Dealer(guest, host).best;
  if (!hands) return std::nullopt;
  Mapping mapping(guest.nodes());
  for (std::size_t index = 0; index < hands->size(); ++index) {
    const Grid::Dimension& dimension = guest.dimensions()[index];
    const auto places = dimension.wraps ? ring_through((*hands)[index], dimension.size)
                                        : snake_through((*hands)[index]);
    for (std::uint32_t node = 0; node < guest.nodes(); ++node)
      mapping[node] += places[dimension.coordinate(Node{node})];
  }
  return mapping;
}

}  // namespace weft::detail
