// Runs the `console` blocks of the manual. Each line of output that a block shows must appear, in
// order; "..." stands for anything. A `toml` or `text` block that starts with "# NAME" is that
// file.
#include <sstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

std::vector<std::string> pages_with_commands() {
  std::vector<std::string> pages{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(WEFT_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md" &&
        read_file(entry).find("```console") != std::string::npos) {
      pages.push_back("docs/" + entry.path().filename().string());
    }
  }
  return pages;
}

void check_command(const ScratchFolder& folder, const std::string& command,
                   const std::vector<std::string>& shown) {
  const Ran ran = type_in(folder, command);
  int status = 0;
  std::size_t at = 0;
  for (const std::string& line : shown) {
    if (line.starts_with("weft: ")) status = 2;
    if (line.starts_with("FAIL") || line.starts_with("Deadlock")) status = 1;
    const std::string known = line.substr(0, line.find("..."));
    at = ran.output.find(known, at);
    ASSERT_NE(at, std::string::npos) << command << "\nshould print\n"
                                     << line << "\nand printed\n"
                                     << ran.output;
  }
  EXPECT_EQ(ran.status, status) << command << '\n' << ran.output;
}

class Manual : public ::testing::TestWithParam<std::string> {};

TEST_P(Manual, CommandsPrintWhatThePageShows) {
  const ScratchFolder folder;
  std::filesystem::create_directory_symlink(WEFT_SOURCE_DIR "/examples", folder / "examples");
  std::istringstream page(read_file(std::filesystem::path(WEFT_SOURCE_DIR) / GetParam()));
  int commands = 0;
  for (std::string fence; std::getline(page, fence);) {
    if (!fence.starts_with("```")) continue;
    std::vector<std::string> block;
    std::string text;
    for (std::string line; std::getline(page, line) && line != "```"; text += line + '\n')
      block.push_back(line);
    if (fence == "```toml" && block[0].starts_with("# "))
      write_file(folder / block[0].substr(2), text);
    if (fence == "```text" && block[0].starts_with("# "))
      write_file(folder / block[0].substr(2), text.substr(block[0].size() + 1));
    for (auto line = block.begin(); fence == "```console" && line != block.end(); ++commands) {
      const auto next = std::find_if(
          line + 1, block.end(), [](const std::string& later) { return later.starts_with("$ "); });
      check_command(folder, line->substr(2), {line + 1, next});
      line = next;
    }
  }
  EXPECT_GT(commands, 0);
}

TEST(ManualPages, AreFound) {
  EXPECT_THAT(pages_with_commands(), ::testing::Contains("docs/tutorial.md"));
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, ::testing::ValuesIn(pages_with_commands()), test_name);

}  // namespace
}  // namespace weft::test
