#include "emit/rtl_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <weft/base/bits.hpp>

namespace weft::detail {
namespace {

// Bits `first` up to `end`, in binary if they are few and otherwise in hexadecimal.
std::string literal(const RtlBits& bits, std::size_t first, std::size_t end) {
  constexpr std::size_t kMostBinaryDigits = 32;
  const std::size_t digit_bits = end - first <= kMostBinaryDigits ? 1 : 4;
  std::string digits;
  for (std::size_t low = first; low < end; low += digit_bits) {
    unsigned digit = 0;
    for (std::size_t bit = low; bit < std::min(end, low + digit_bits); ++bit)
      digit |= (bits[bit] ? 1U : 0U) << (bit - low);
    digits += "0123456789abcdef"[digit];
  }
  std::reverse(digits.begin(), digits.end());
  return fmt::format("{}'{}{}", end - first, digit_bits == 1 ? 'b' : 'h', digits);
}

struct SourceText {
  std::string operator()(std::uint64_t number) const { return std::to_string(number); }
  std::string operator()(RtlZeros /*zeros*/) const { return "'0"; }

  // Verilator limits the width of one number, so a wide vector is written in pieces.
  std::string operator()(const RtlBits& bits) const {
    constexpr std::size_t kPieceBits = 256;
    std::vector<std::string> pieces;
    for (std::size_t first = 0; first < bits.size(); first += kPieceBits)
      pieces.push_back(literal(bits, first, std::min(bits.size(), first + kPieceBits)));
    return pieces.size() == 1
               ? pieces[0]
               : fmt::format("{{{}}}", fmt::join(pieces.rbegin(), pieces.rend(), ",\n         "));
  }

  std::string operator()(const RtlTable& table) const {
    std::string text = "{\n";
    for (std::size_t row = divide_up(table.entries.size(), table.row_length); row-- > 0;) {
      const std::size_t first = row * table.row_length;
      const std::size_t end = std::min(table.entries.size(), first + table.row_length);
      text += "        {";
      for (std::size_t index = end; index-- > first;) {
        text += fmt::format("{}'d{}{}", table.entry_bits, table.entries[index],
                            index > first ? ", " : "}");
      }
      text += fmt::format("{}  // {} to {}\n", row > 0 ? "," : " ", end - 1, first);
    }
    return text + "      }";
  }

  std::string operator()(const RtlRows& table) const {
    std::string text = "{\n";
    for (std::size_t row = table.rows.size(); row-- > 0;) {
      text += fmt::format("        {}{}  // {} {}\n", (*this)(table.rows[row]), row > 0 ? "," : " ",
                          table.owner, row);
    }
    return text + "      }";
  }
};

struct OneLiteral {
  std::string operator()(std::uint64_t number) const { return std::to_string(number); }
  std::string operator()(RtlZeros /*zeros*/) const { return "0"; }
  std::string operator()(const RtlBits& bits) const { return literal(bits, 0, bits.size()); }

  std::string operator()(const RtlTable& table) const {
    RtlBits bits;
    for (const std::uint64_t entry : table.entries) append_bits(bits, entry, table.entry_bits);
    return (*this)(bits);
  }

  std::string operator()(const RtlRows& table) const {
    RtlBits bits;
    for (const RtlBits& row : table.rows) bits.insert(bits.end(), row.begin(), row.end());
    return (*this)(bits);
  }
};

}  // namespace

void append_bits(RtlBits& bits, std::uint64_t value, std::uint32_t width) {
  for (std::uint32_t bit = 0; bit < width; ++bit, value >>= 1) bits.push_back((value & 1) != 0);
}

RtlBits rtl_bits(std::uint64_t value, std::uint32_t width) {
  RtlBits bits;
  append_bits(bits, value, width);
  return bits;
}

std::string source_text(const RtlValue& value) { return std::visit(SourceText(), value); }

std::string one_literal(const RtlValue& value) { return std::visit(OneLiteral(), value); }

std::string concatenation(const std::vector<std::string>& items) {
  constexpr std::size_t kRow = 8;
  std::vector<std::string> rows;
  for (std::size_t row = divide_up(items.size(), kRow); row-- > 0;) {
    const auto part =
        std::span(items).subspan(row * kRow, std::min(kRow, items.size() - row * kRow));
    rows.push_back(fmt::format("{{{}}}", fmt::join(part.rbegin(), part.rend(), ", ")));
  }
  return rows.size() == 1 ? rows[0]
                          : fmt::format("{{\n        {}\n      }}", fmt::join(rows, ",\n        "));
}

}  // namespace weft::detail
