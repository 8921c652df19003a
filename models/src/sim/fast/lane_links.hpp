#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace weft::detail {

/// Links as byte shuffles. Each input vector is the OR of a few *terms*, and a term is an unaligned
/// load from the senders' planes, shuffled within each 16 bytes. Regular wiring needs one or two
/// terms a vector; any wiring works.
class LaneLinks {
 public:
  /// Loads can reach this many bytes outside the lanes that they need.
  static constexpr std::size_t kMargin = 64;
  static constexpr std::int64_t kNoSource = -1;

  struct Term {
    std::uint32_t offset;  ///< of the load, in bytes
    /// Where its byte indices start in shuffles(). Bit 0 marks the last term of a vector.
    std::uint32_t shuffle;
  };

  LaneLinks(std::size_t lanes, std::size_t lane_bytes) : lanes_(lanes), lane_bytes_(lane_bytes) {}

  /// Adds the next input vector. Each entry is the index, in lanes, that the lane reads from.
  void add_vector(std::span<const std::int64_t> sources);

  /// The first term of an input vector. One past the last vector, it is the number of terms.
  std::size_t first_term(std::size_t vector) const { return first_terms_[vector]; }
  const Term* terms() const { return terms_.data(); }
  const std::uint8_t* shuffles() const { return shuffles_.data(); }

 private:
  void add_term(std::int64_t offset, const std::string& shuffle);

  std::size_t lanes_;
  std::size_t lane_bytes_;
  std::vector<Term> terms_;
  std::vector<std::uint32_t> first_terms_{0};
  std::vector<std::uint8_t> shuffles_;
  std::map<std::string, std::uint32_t> known_shuffles_;
};

}  // namespace weft::detail
