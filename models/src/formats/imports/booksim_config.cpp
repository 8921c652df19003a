#include "formats/imports/booksim_config.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"

namespace weft::detail {
namespace {

constexpr std::uint32_t kLargestNumber = 1U << 24;

// Settings that ask for nothing but what weft does anyway.
constexpr auto kAsWeft = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"alloc_iters", "1"},
    {"arb_type", "round_robin"},
    {"buffer_policy", "private"},
    {"hold_switch_for_packet", "0"},
    {"include_queuing", "1"},
    {"input_speedup", "1"},
    {"link_failures", "0"},
    {"noq", "0"},
    {"output_speedup", "1"},
    {"priority", "none"},
    {"router", "iq"},
    {"sim_count", "1"},
    {"sim_type", "latency"},
    {"wait_for_tail_credit", "0"},
});

bool is_key(std::string_view word) {
  return !word.empty() && std::all_of(word.begin(), word.end(), [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  });
}

std::string spelled_as_booksim(std::string_view word) {
  std::string name = canonical_name(word);
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

}  // namespace

BookSimConfig::BookSimConfig(std::string_view text, std::filesystem::path path,
                             const std::vector<std::string>& overrides)
    : path_(std::move(path)) {
  std::size_t number = 0;
  for (std::string_view line : split_lines(text)) {
    ++number;
    // Programs that embed BookSim2 also have # comments, a [section] and no semicolons.
    line = trim(line.substr(0, std::min(line.find("//"), line.find('#'))));
    if (line.starts_with('[') && line.ends_with(']')) continue;
    for (const std::string_view statement : words(line, ";"))
      assign(statement, fmt::format("{}:{}", path_.string(), number));
  }
  for (const std::string& setting : overrides) {
    for (const std::string_view statement : words(setting, ";"))
      assign(statement, "the command line");
  }
}

void BookSimConfig::assign(std::string_view statement, const std::string& origin) {
  const auto sides = split(statement, "=");
  if (sides.size() != 2 || !is_key(sides[0]) || sides[1].empty()) {
    throw InputError("{}: {} is not a setting; write KEY = VALUE; or start a comment with //",
                     origin, quote(statement));
  }
  settings_[spelled_as_booksim(sides[0])] = {std::string(sides[1]), origin};
}

std::string BookSimConfig::text(const std::string& key, std::string_view otherwise) {
  return read_[key] = has(key) ? settings_.at(key).value : std::string(otherwise);
}

std::string BookSimConfig::name(const std::string& key, std::string_view otherwise) {
  return spelled_as_booksim(text(key, otherwise));
}

std::uint32_t BookSimConfig::number(const std::string& key, std::uint32_t otherwise,
                                    std::uint32_t least) {
  const std::string value = text(key, std::to_string(otherwise));
  const auto number = parse_unsigned(value);
  if (!number || *number < least || *number > kLargestNumber) {
    refuse(key, fmt::format("{} is not a whole number from {} to {}", quote(value), least,
                            kLargestNumber));
  }
  return *number;
}

double BookSimConfig::real(const std::string& key, double otherwise) {
  return reals(key, text(key, fmt::format("{}", otherwise))).front();
}

std::vector<std::string> BookSimConfig::list(const std::string& key, std::string_view otherwise,
                                             std::size_t count) {
  std::vector<std::string> items = booksim_items(text(key, otherwise));
  items.resize(count, std::string(items.back()));
  return items;
}

std::vector<double> BookSimConfig::reals(const std::string& key, std::string_view value) const {
  std::vector<double> numbers;
  for (const std::string& item : booksim_items(value)) {
    const auto number = parse_real(item);
    if (!number || !(std::abs(*number) <= kLargestNumber))
      refuse(key, fmt::format("{} is not a number up to {}", quote(item), kLargestNumber));
    numbers.push_back(*number);
  }
  return numbers;
}

std::string BookSimConfig::origin(const std::string& key) const {
  return has(key) ? settings_.at(key).origin : path_.string();
}

void BookSimConfig::map(const std::string& key, Description& description, std::string_view option,
                        const std::string& value) const {
  description.set(option, value, fmt::format("{}: {}", origin(key), key));
}

void BookSimConfig::approximate(const std::string& key, std::string_view instead) {
  notes_.push_back(fmt::format("{} = {}: {}", key, text(key, read_[key]), instead));
}

void BookSimConfig::refuse(const std::string& key, std::string_view cause) const {
  throw InputError("{}: {}: {}", origin(key), key, cause);
}

std::vector<std::string> BookSimConfig::ignored() const {
  std::vector<std::string> notes = notes_;
  for (const auto& [key, setting] : settings_) {
    const std::pair<std::string_view, std::string_view> given{key, setting.value};
    if (!read_.contains(key) && std::find(kAsWeft.begin(), kAsWeft.end(), given) == kAsWeft.end())
      notes.push_back(fmt::format("{} = {}: no effect", key, setting.value));
  }
  for (std::string& note : notes) {
    std::replace_if(
        note.begin(), note.end(), [](unsigned char letter) { return std::iscntrl(letter) != 0; },
        '?');
  }
  return notes;
}

std::vector<std::string> booksim_items(std::string_view value) {
  value = trim(value);
  if (!value.starts_with('{') || !value.ends_with('}')) return {std::string(value)};
  std::vector<std::string> items(1);
  int nesting = 0;
  for (const char letter : value.substr(1, value.size() - 2)) {
    if (letter == '{' || letter == '(') ++nesting;
    if (letter == '}' || letter == ')') --nesting;
    if (letter == ',' && nesting == 0) {
      items.emplace_back();
    } else {
      items.back() += letter;
    }
  }
  return items;
}

}  // namespace weft::detail
