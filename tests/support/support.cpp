#include "support/support.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace weft::test {

namespace fs = std::filesystem;

Description described(const std::string& text) {
  const auto parts = words(text);
  Description description = load_description(parts.at(0));
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const auto setting = split(parts[i], "=");
    description.set(setting[0], setting.size() > 1 ? setting[1] : "true");
  }
  return description;
}

Fabric fabric_of(const std::string& text) { return described(text).fabric(); }

std::string test_name(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::replace_if(
      name.begin(), name.end(), [](unsigned char letter) { return std::isalnum(letter) == 0; },
      '_');
  return name;
}

Permutation random_permutation(std::uint32_t size, Random& random) {
  Permutation permutation = identity(size);
  random.shuffle(permutation);
  return permutation;
}

std::vector<std::string> staged_families(std::uint32_t bits, bool with_benes) {
  std::vector<std::string> names{fmt::format("butterfly:2,{}", bits)};
  for (const char* family : {"omega", "cube", "generalized-cube", "baseline", "flip"})
    names.push_back(fmt::format("{}:{}", family, 1U << bits));
  if (with_benes) names.push_back(fmt::format("benes:{}", 1U << bits));
  return names;
}

ScratchFolder::ScratchFolder() : path_(scratch_path_for(fs::temp_directory_path() / "weft test")) {
  fs::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code error;
  fs::remove_all(path_, error);
}

Ran type_in(const ScratchFolder& folder, const std::string& line) {
  const std::string script = "PATH=\"$1:$PATH\"; " + line + "\nprintf '\\n%s' $?";
  Process shell({"sh", "-c", script, "sh", fs::path(WEFT_COMMAND).parent_path()}, "dash",
                folder.path());
  const std::string output = shell.wait().output;
  const std::size_t last_line = output.rfind('\n');
  return {std::stoi(output.substr(last_line + 1)), output.substr(0, last_line)};
}

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

std::string replaced(std::string text, const std::string& before, const std::string& after) {
  const std::size_t at = text.find(before);
  if (at == std::string::npos || text.find(before, at + 1) != std::string::npos)
    throw std::logic_error("not there exactly once: " + before);
  return text.replace(at, before.size(), after);
}

}  // namespace weft::test
