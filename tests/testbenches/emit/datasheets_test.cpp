#include <fmt/core.h>

#include "base/files.hpp"
#include "base/resources.hpp"
#include "base/text.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(Datasheets, NameEveryPortAndParameterOfEveryModule) {
  const std::string page = read_file(WEFT_SOURCE_DIR "/docs/datasheets.md");
  for (const Resource& file : rtl_files()) {
    if (file.name == "weft_pkg.sv") continue;
    const std::size_t first = page.find(fmt::format("## {}\n", words(file.name, ".")[0]));
    ASSERT_NE(first, std::string::npos) << file.name << ": run tests/rtl/datasheets.py";
    const std::string sheet = page.substr(first, page.find("\n## ", first) - first);
    for (const std::string_view line : split_lines(file.text.substr(0, file.text.find("\n);")))) {
      if (!line.starts_with("parameter") && !line.starts_with("input") &&
          !line.starts_with("output"))
        continue;
      const std::string_view declaration =
          line.substr(0, std::min(line.find("//"), line.find(" = ")));
      EXPECT_THAT(sheet, HasSubstr(fmt::format("`{}`", words(declaration, " ,").back())))
          << file.name;
    }
  }
}

}  // namespace
}  // namespace weft::test
