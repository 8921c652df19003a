#pragma once

#include "base/files.hpp"
#include "support/support.hpp"

namespace weft::test {

/// Types commands in a scratch folder, and edits the files that they write.
class Flow : public ::testing::Test {
 protected:
  std::string run(const std::string& line, int status = 0) {
    const Ran ran = type_in(folder, line);
    EXPECT_EQ(ran.status, status) << line << '\n' << ran.output;
    return ran.output;
  }
  void edit(const std::string& file, const std::string& before, const std::string& after) {
    write_file(folder / file, replaced(read_file(folder / file), before, after));
  }

  ScratchFolder folder;
};

}  // namespace weft::test
