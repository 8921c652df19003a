#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>
#include <weft/formats/description.hpp>

namespace weft::detail {

/// The settings of a BookSim2 config. It remembers which were read, to list the others.
class BookSimConfig {
 public:
  BookSimConfig(std::string_view text, std::filesystem::path path,
                const std::vector<std::string>& overrides);

  const std::filesystem::path& path() const { return path_; }
  bool has(const std::string& key) const { return settings_.contains(key); }

  // Each takes BookSim2's default.
  std::string text(const std::string& key, std::string_view otherwise);
  std::string name(const std::string& key, std::string_view otherwise);
  std::uint32_t number(const std::string& key, std::uint32_t otherwise, std::uint32_t least = 0);
  double real(const std::string& key, double otherwise);
  /// `count` items of a value such as `{1,{2,3}}`, of which the last repeats.
  std::vector<std::string> list(const std::string& key, std::string_view otherwise,
                                std::size_t count);
  /// The numbers of `value`, which is a part of the setting `key`.
  std::vector<double> reals(const std::string& key, std::string_view value) const;

  /// Sets a weft option, so that an error in it points at the line of `key`.
  void map(const std::string& key, Description& description, std::string_view option,
           const std::string& value) const;
  /// Notes what weft does in place of what `key` asks for.
  void approximate(const std::string& key, std::string_view instead);
  [[noreturn]] void refuse(const std::string& key, std::string_view cause) const;

  /// The notes, and the settings that were not read.
  std::vector<std::string> ignored() const;

 private:
  struct Setting {
    std::string value;
    std::string origin;
  };

  void assign(std::string_view statement, const std::string& origin);
  std::string origin(const std::string& key) const;

  std::filesystem::path path_;
  std::map<std::string, Setting> settings_;
  std::map<std::string, std::string> read_;  // with the value that was used
  std::vector<std::string> notes_;
};

/// The items between the outermost commas, without the outermost braces.
std::vector<std::string> booksim_items(std::string_view value);

/// Sets the traffic options of a description.
void map_booksim_traffic(BookSimConfig& config, bool on_grid, Description& description);

}  // namespace weft::detail
