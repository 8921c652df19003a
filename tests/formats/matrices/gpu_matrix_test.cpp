#include "formats/matrices/gpu_matrix.hpp"

#include <fmt/core.h>

#include <weft/analysis/metrics.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "fabric/router_fabric.hpp"
#include "formats/text/json.hpp"
#include "formats/text/text_file.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

using Links = std::vector<std::vector<std::uint32_t>>;

Topology load(const std::string& text, const LoadOptions& options = {}) {
  const ScratchFolder folder;
  write_file(folder / "gpus.txt", text);
  return load_description((folder / "gpus.txt").string(), options).topology;
}

std::string all_alike(int gpus, int bond) {
  std::string text;
  for (int row = 0; row < gpus; ++row) {
    text += fmt::format("\nGPU{}", row);
    for (int column = 0; column < gpus; ++column)
      text += row == column ? "\t X " : fmt::format("\tNV{}", bond);
  }
  return text;
}

TEST(Matrix, ReadsAsPeopleSaveIt) {
  for (const char* text :
       {"0 2 0\n2 0 1\n0 1 0", "```csv\n0,2,0\n2,0,1\n0,1,0\n```\n",
        "\uFEFF0,2,0\r\n2,0,1\r\n\r\n0,1,0\r\n", "0\t2\t0\n2\t0\t1\n0\t1\t0\n",
        "0;2;0;\n2;0;1;\n0;1;0;\n;;;\n", "Links of node 7\n\n3\n0 2 0 # first\n2 0 1\n0 1 0\n",
        "[[0, 2, 0], [2, 0, 1], [0, 1, 0]]", "0.0 2.0 0.0\n2.0 0.0 1.0\n0.0 1.0 0.0",
        "     GPU0 GPU1 GPU2\nGPU0 0 2 0\nGPU1 2 0 1\nGPU2 0 1 0\n",
        ",0,1,2\n0,0,2,0\n1,2,0,1\n2,0,1,0\n", "id,1,2,3\n1,0,2,0\n2,2,0,1\n3,0,1,0\n",
        "\"\",\"GPU 0\",\"GPU 1\",\"GPU 2\"\n\"GPU 0\",0,2,0\n\"GPU 1\",2,0,1\n\"GPU 2\",0,1,0\n",
        "a b c\n0 2 0\n2 0 1\n0 1 0\n",
        "| |a|b|c|\n|---|---|---|---|\n| a | 0 | 2 | 0 |\n|b|2|0|1|\n|c|0|1|0|\n"}) {
    EXPECT_EQ(load(text).gpus->links, (Links{{0, 2, 0}, {2, 0, 1}, {0, 1, 0}})) << text;
  }
}

TEST(Matrix, AnEmptyCellIsNoLink) {
  EXPECT_EQ(metrics_of(load(",a,b,c,d\na,,1,,1\nb,1,,2,\nc,,2,,1\nd,1,,1,\n")).graph_class, "ring");
}

TEST(Matrix, ErrorsGiveTheRowAndTheColumn) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"0 1 0\n1 0\n0 1 0", ":2: row 1, column 2: the matrix is ragged"},
      {"0 1\n1 0 1", ":2: row 1, column 2: the matrix is ragged"},
      {"0 1 0\n1 0 1\n1 1 0", ":3: row 2, column 0: the matrix is asymmetric"},
      {"0 1\n1 zero", ":2: row 1, column 1: 'zero' is not a whole number"},
      {"o 1 1\n1 0 1\n1 1 0", ":1: row 0, column 0: 'o' is not"},
      {"0 -1\n-1 0", "row 0, column 1: '-1' is not"},
      {"0 1\n1 1", ":2: row 1, column 1: the diagonal"},
      {"", "no matrix"},
      {"GPU1 NV1 X", "no row for GPU0"},
      {"GPU0 X NV1\nGPU1 NV2 X", "row 1, column 0: the matrix is asymmetric"},
      {"GPU0 X NV1\nGPU1 NVx X", "row 1, column 0: 'NVx'"},
      {"\tGPU0 GPU1 GPU2\nGPU0 X NV1 NV1\nGPU1 NV1 X NV1", "the row of GPU2 is missing"}};
  for (const auto& bad : cases)
    EXPECT_THAT(error_of([&] { load(bad.first); }), HasSubstr(bad.second));
}

TEST(NvidiaSmi, ReadsAsPeoplePasteIt) {
  const std::string table =
      "\tGPU0\tGPU1\tGPU2\tNIC0\tCPU Affinity\tGPU NUMA ID\nGPU0\t X "
      "\tNV2\tSOC\tPIX\t0-7\tN/A\nGPU1\tNV2\t X \tNV1\tSYS\t0-7\tN/A\n"
      "GPU2\tSOC\tNV1\t X \tNODE\t8-15\tN/A\nNIC0\tPIX\tSYS\tNODE\t X \n\nLegend:\n  X = Self\n  "
      "NV# = bonded NVLinks\n";
  const std::string p2p =
      "\tGPU0\tGPU1\tGPU2\n GPU0\tX\tOK\tNS\n GPU1\tOK\tX\tOK\n GPU2\tNS\tOK\tX\n";
  const std::string prompted =
      "me@host:~$ nvidia-smi topo -m\n" + table + "$ nvidia-smi topo -p2p n\n" + p2p;
  std::string quoted;
  for (const char letter : "\n" + table)
    quoted += letter == '\n' ? "\r\n>    " : letter == '\t' ? "   " : std::string(1, letter);
  for (const std::string& text :
       {table, prompted, p2p + table, quoted,
        replaced(table, "\tGPU0\tGPU1", "\t\x1b[4mGPU0\tGPU1"),
        replaced(table, "\tGPU0\tGPU1", "[4mGPU0\tGPU1"), table.substr(table.find('\n'))}) {
    EXPECT_EQ(load(text).gpus->links, (Links{{0, 2, 0}, {2, 0, 1}, {0, 1, 0}})) << text;
  }
}

TEST(Gpus, AreClassedByTheFirstRuleThatFits) {
  EXPECT_EQ(metrics_of(load("0 0\n0 0")).graph_class, "disconnected");
  EXPECT_EQ(metrics_of(load("0")).graph_class, "disconnected");
  EXPECT_EQ(metrics_of(load("0 1 1\n1 0 1\n1 1 0")).graph_class, "fully_connected");
  EXPECT_EQ(metrics_of(load("0 2 0 1\n2 0 1 0\n0 1 0 1\n1 0 1 0")).graph_class, "ring");
  const Metrics two_rings = metrics_of(
      load("0 1 1 0 0 0\n1 0 1 0 0 0\n1 1 0 0 0 0\n0 0 0 0 1 1\n0 0 0 1 0 1\n0 0 0 1 1 0"));
  EXPECT_EQ(two_rings.graph_class, "hybrid");
  EXPECT_EQ(two_rings.components, (Links{{0, 1, 2}, {3, 4, 5}}));
  EXPECT_TRUE(two_rings.gpus->rings.empty());
}

TEST(Gpus, BehindNvswitchEachHasItsTotalAndNotThatMuchToEachPeer) {
  const Metrics switched = metrics_of(load(all_alike(8, 18)));
  EXPECT_EQ(
      std::tuple(switched.nodes, switched.degree.max, switched.graph_class, switched.gpus->design),
      std::tuple(8U, 18U, "fully_connected", "nvswitch"));
  EXPECT_EQ(metrics_of(load(all_alike(8, 18), {{}, false})).degree.max, 126U);
  EXPECT_EQ(metrics_of(load(all_alike(4, 4))).degree.max, 12U);
  EXPECT_EQ(metrics_of(load(all_alike(4, 4), {{}, true})).degree.max, 4U);
  EXPECT_EQ(RouterFabric(Fabric(load(all_alike(8, 18)))).wiring().ports(), 144U);
}

TEST(Gpus, RingsVisitEveryGpuAndShareNoLink) {
  for (const auto& [topology, count] : {std::pair{load_description("dgx-1").topology, 3U},
                                        {load(all_alike(4, 4)), 6U},
                                        {load(all_alike(7, 1)), 3U}}) {
    const GpuFigures figures = gpu_figures(*topology.gpus);
    EXPECT_EQ(std::pair(figures.rings.size(), figures.rings_proven),
              std::pair(std::size_t{count}, true));
    Links left = topology.gpus->links;
    for (const auto& ring : figures.rings) {
      EXPECT_THAT(ring, ::testing::UnorderedElementsAreArray(identity(left.size())));
      for (std::size_t i = 0; i < ring.size(); ++i)
        EXPECT_GT(left[std::min(ring[i], ring[(i + 1) % ring.size()])]
                      [std::max(ring[i], ring[(i + 1) % ring.size()])]--,
                  0U);
    }
    EXPECT_EQ(figures.design == "hybrid_cube_mesh", left.size() == 8);
  }
}

// Other people's files stay outside the project. WEFT_SAMPLES names a folder of them, with an
// expected.json.
TEST(NvidiaSmi, RealPastesGiveTheirAnswers) {
  const char* const samples = std::getenv("WEFT_SAMPLES");
  if (samples == nullptr) GTEST_SKIP() << "WEFT_SAMPLES is not set";
  const std::filesystem::path folder = std::filesystem::path(samples) / "nvidia-smi";
  const Json answers = Json::parse(read_text_file(folder / "expected.json"));
  for (const auto& [file, answer] : answers.items()) {
    const Json found = Json::parse(
        type_in(ScratchFolder(), "weft info --json " + shell_line({folder / file})).output);
    EXPECT_EQ(found["gpus"], answer["gpus"]) << file;
    EXPECT_EQ(found["peers"], answer["peers"]) << file;
  }
}

}  // namespace
}  // namespace weft::test
