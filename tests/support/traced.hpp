#pragma once

#include "base/files.hpp"
#include "formats/description/description_runs.hpp"
#include "support/support.hpp"

namespace weft::test {

/// Runs traces that a test writes.
class Traced : public ::testing::Test {
 protected:
  Description with_trace(const std::string& fabric, const std::string& content) {
    write_file(folder / "t", content);
    return with_trace_file(fabric, folder / "t");
  }

  static Description with_trace_file(const std::string& fabric, const std::filesystem::path& path) {
    Description description = described(fabric);
    description.set("trace", path.string());
    return description;
  }

  SimResult replay(const std::string& fabric, const std::string& content,
                   const SimOptions& options = {}) {
    return simulate(with_trace(fabric, content), options);
  }

  ScratchFolder folder;
};

}  // namespace weft::test
