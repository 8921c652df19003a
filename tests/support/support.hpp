#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>
#include <weft/base/error.hpp>
#include <weft/base/random.hpp>
#include <weft/formats/description.hpp>

namespace weft::test {

using namespace detail;

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A fabric and options, as in "torus:4x4 vcs=4 stage-registers=true".
Description described(const std::string& text);
Fabric fabric_of(const std::string& text);

/// For INSTANTIATE_TEST_SUITE_P over such texts.
std::string test_name(const ::testing::TestParamInfo<std::string>& info);

/// The message of the error that `action` throws.
template <typename Error = InputError, typename Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Permutation random_permutation(std::uint32_t size, Random& random);

/// Shorthands of every multistage family, with 2^bits ports.
std::vector<std::string> staged_families(std::uint32_t bits, bool with_benes = true);

/// Has a space in its name, and is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

struct Ran {
  int status;
  std::string output;
};

/// Runs a line as a user would type it, with the built `weft` on the path.
Ran type_in(const ScratchFolder& folder, const std::string& line);

int occurrences(const std::string& text, const std::string& part);

/// Replaces the one occurrence of `before`.
std::string replaced(std::string text, const std::string& before, const std::string& after);

}  // namespace weft::test
