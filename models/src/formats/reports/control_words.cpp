#include "formats/reports/control_words.hpp"

#include <fmt/core.h>

#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>

#include "base/text.hpp"
#include "fabric/switch_fabric.hpp"

namespace weft::detail {
namespace {

constexpr std::string_view kDigits = "0123456789abcdef";
constexpr std::string_view kLetters = "sxul";

Settings parse_letters(const SwitchFabric& fabric, const std::string& letters) {
  const StagedNetwork& network = fabric.staged();
  if (letters.size() != network.switches()) {
    throw InputError("that is {}; give {}, for {} of {}", counted(letters.size(), "letter"),
                     network.switches(), counted(network.columns(), "stage"),
                     counted(network.switches_in_column(), "switch", "switches"));
  }
  Settings settings;
  for (const char letter : letters)
    settings.push_back(static_cast<SwitchState>(kLetters.find(letter)));
  if (fabric.control_map().expand(fabric.control_map().pack(settings)) != settings) {
    throw InputError(
        "switches that share a control bit must all be S or all be X; or use --control switch");
  }
  return settings;
}

ControlWord parse_word(std::string_view digits, std::uint32_t digit_bits, std::uint32_t bits) {
  if (digits.empty())
    throw InputError("the control word is empty; give one such as 0x5, or letters such as SXUL");
  ControlWord word(bits);
  for (std::size_t place = 0; place < digits.size(); ++place) {
    const char letter = digits[digits.size() - 1 - place];
    const std::size_t digit = kDigits.find(letter);
    if (digit >= 1U << digit_bits) {
      throw InputError(
          "{} is not a digit of a control word; give one in 0x or 0b form, or only the letters S X "
          "U L",
          quote({&letter, 1}));
    }
    for (std::uint32_t bit = 0; bit < digit_bits; ++bit) {
      if (bit_at(digit, bit) == 0) continue;
      if (place * digit_bits + bit >= bits)
        throw InputError("the word is wider than the {} of this control; check --control",
                         counted(bits, "bit"));
      word[place * digit_bits + bit] = true;
    }
  }
  return word;
}

}  // namespace

std::string control_word_hex(const ControlWord& word) {
  std::string text(divide_up(word.size(), 4), 0);
  for (std::size_t bit = 0; bit < word.size(); ++bit) {
    char& digit = text[text.size() - 1 - bit / 4];
    if (word[bit]) digit = static_cast<char>(digit | 1 << bit % 4);
  }
  for (char& digit : text) digit = kDigits[static_cast<unsigned char>(digit)];
  return text;
}

std::string control_word_file(const RoutePlan& plan) {
  const SwitchFabric fabric(plan.fabric());
  const ControlMap& map = fabric.control_map();
  constexpr std::uint64_t kMaxBits = std::uint64_t{1} << 30;
  if (std::uint64_t{map.word_bits()} * plan.passes().count > kMaxBits) {
    throw InputError(
        "{} control words of {} bits are over the limit of {} bits in all; route fewer pairs",
        plan.passes().count, map.word_bits(), kMaxBits);
  }
  std::string text = fmt::format("// {} of {} bits, for control_i\n",
                                 counted(plan.passes().count, "word"), map.word_bits());
  for (std::uint32_t pass = 0; pass < plan.passes().count; ++pass)
    text += control_word_hex(map.pack(plan.settings(pass))) + '\n';
  return text;
}

std::string settings_letters(const StagedNetwork& network, const Settings& settings) {
  std::string text;
  for (std::size_t index = 0; index < settings.size(); ++index) {
    if (index > 0 && index % network.switches_in_column() == 0) text += ' ';
    text += "SXUL"[raw(settings[index])];
  }
  return text;
}

Settings parse_settings(const SwitchFabric& fabric, std::string_view text) {
  std::vector<std::string> pieces;
  std::string joined;
  for (const std::string_view line : words(text, "\n")) {
    for (const std::string_view word : words(line.substr(0, line.find("//")), " \t,;")) {
      pieces.push_back(canonical_name(word));
      std::erase(pieces.back(), '-');
      joined += pieces.back();
    }
  }
  if (!joined.empty() && joined.find_first_not_of(kLetters) == std::string::npos)
    return parse_letters(fabric, joined);
  if (pieces.size() > 1)
    throw InputError("there are {} words; give one control word, or only the letters S X U L",
                     pieces.size());

  // A word as the file has it may begin with the digits 0 and b, but then it has exactly their
  // number.
  const std::uint32_t bits = fabric.control_map().word_bits();
  const bool is_binary = joined.starts_with("0b") && joined.size() != divide_up(bits, 4);
  const bool has_prefix = is_binary || joined.starts_with("0x");
  return fabric.control_map().expand(
      parse_word(std::string_view(joined).substr(has_prefix ? 2 : 0), is_binary ? 1 : 4, bits));
}

}  // namespace weft::detail
