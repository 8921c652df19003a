#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

// The constants that weft gives to the RTL, and how they are written in SystemVerilog.
namespace weft::detail {

/// A vector of bits, the least significant first.
using RtlBits = std::vector<bool>;

/// Appends the low `width` bits of `value`.
void append_bits(RtlBits& bits, std::uint64_t value, std::uint32_t width);
RtlBits rtl_bits(std::uint64_t value, std::uint32_t width);

/// Numbers of one width in a flat vector, with entry 0 in the low bits.
struct RtlTable {
  std::uint32_t entry_bits;
  std::vector<std::uint64_t> entries;
  std::size_t row_length = 8;  ///< entries on a line of the source

  bool operator==(const RtlTable&) const = default;
};

/// The same for entries of any width, each of which gets a line and a comment such as "router 3".
struct RtlRows {
  std::string owner;
  std::vector<RtlBits> rows;

  bool operator==(const RtlRows&) const = default;
};

/// Zeros, as many as the parameter has bits.
struct RtlZeros {
  bool operator==(const RtlZeros&) const = default;
};

using RtlValue = std::variant<std::uint64_t, RtlBits, RtlTable, RtlRows, RtlZeros>;

/// As it is written in a source file, where a table takes several lines.
std::string source_text(const RtlValue& value);

/// As one literal, which is all that Verilator's -G option takes.
std::string one_literal(const RtlValue& value);

/// A concatenation of SystemVerilog expressions, with item 0 in the low bits.
std::string concatenation(const std::vector<std::string>& items);

}  // namespace weft::detail
