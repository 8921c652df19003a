#include "formats/matrices/matrix_table.hpp"

#include <fmt/format.h>

#include "support/support.hpp"

namespace weft::test {
namespace {

using Values = std::vector<std::vector<double>>;

Values values_of(const std::string& text) {
  const MatrixTable table(text, "m", "give one");
  Values values(table.size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (std::size_t column = 0; column < table.size(); ++column)
      values[row].push_back(table.value(row, column).value_or(-1));
  }
  return values;
}

TEST(MatrixTable, AFileAsPeopleSaveItGivesTheCleanMatrix) {
  for (const char* text : {
           "0 1.5 3\n0 0 8\n2 4 0",
           "0 1,5 3\n0 0 8 # gpu\n2 4 0",
           "0\t\t1.5\t3\n0\t\t0\t8\n2\t\t4\t0",
           ",1.5,3\n,,8\n2,4,\n",
           "\t1.5\t3\n\t\t8\n2\t4\t\n",
           "- 1.5 3\n- - 8\n2 4 -\n",
           "0,\"1,5\",3\n0,0,8\n2,4,0",
           "m = np.array([[0, 1.5, 3],\n  [0, 0, 8],\n  [2, 4, 0]])",
           "[0 1.5 3; 0 0 8; 2 4 0]",
           ";cpu;gpu;memory\ncpu;0;1,5;3\ngpu;0;0;8\nmemory;2;4;0\n",
           ",cpu,gpu,memory\ncpu,,1.5,3\ngpu,,,8\nmemory,2,4,\n",
           "Flows,,,\nfrom/to,CPU,GPU,Memory\nmemory,2,4,0\ncpu,0,1.5,3\ngpu,0,0,8\n",
           "cpu gpu memory\ngpu 0 0 8\nmemory 2 4 0\ncpu 0 1.5 3\n",
           "# cpu gpu memory\ngpu 0 0 8\nmemory 2 4 0\ncpu 0 1.5 3\n",
           "memory,gpu,cpu,\n3,1.5,0,cpu\n8,0,0,gpu\n0,4,2,memory\n",
           ",name,cpu,gpu,memory\n0,gpu,0,0,8\n1,cpu,0,1.5,3\n2,memory,2,4,0\n",
           (",a (GB/s),b (GB/s),c (GB/s),note,Total\n"
            "b,0,0,8,,8\na,0,1.5,3,slow,4.5\nc,2,4,0,,6\nTotal,2,5.5,11,,18.5\n"),
           ",2,0,1\n1,8,0,0\n0,3,0,1.5\n2,0,2,4\n",
           ",dst1,dst0,dst2\nsrc2,4,2,0\nsrc0,1.5,0,3\nsrc1,0,0,8\n",
           "a,b,c,note\n0,1.5,3,x y\n0,0,8,\n2,4,0,z\n",
           "0;1,500;3\n0;0;8,0\n2;4;0\n",
           "0.000 1.500 3.000\n0.000 0.000 8.000\n2.000 4.000 0.000",
       }) {
    try {
      EXPECT_EQ(values_of(text), (Values{{0, 1.5, 3}, {0, 0, 8}, {2, 4, 0}})) << text;
    } catch (const InputError& error) {
      ADD_FAILURE() << text << error.what();
    }
  }
  EXPECT_EQ(values_of(",cpu,gpu\ngpu,0,0\ncpu,0,8\n"), (Values{{0, 8}, {0, 0}}));
  EXPECT_EQ(values_of("0;1.500\n0,5;0\n"), (Values{{0, 1500}, {0.5, 0}}));
}

TEST(MatrixTable, SparseAndShuffledMatricesReadBack) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const std::uint32_t size = 3 + random.below(4);
    const char separator = ",;\t"[random.below(3)];
    const bool labelled = random.chance(0.5);
    Values values(size, std::vector<double>(size));
    for (auto& row : values) {
      for (double& value : row) value = random.chance(0.4) ? 10 + random.below(90) : 0;
    }
    values[1][0] = 17;
    std::string text;
    for (std::uint32_t node = 0; labelled && node < size; ++node)
      text += fmt::format("{}{:c}x", separator, 'a' + node);
    for (const std::uint32_t node : labelled ? random_permutation(size, random) : identity(size)) {
      text += labelled ? fmt::format("\n{:c}x{}", 'a' + node, separator) : "\n";
      for (const double value : values[node])
        text += (value > 0 ? fmt::format("{}", value) : "") + separator;
      text.pop_back();
    }
    try {
      ASSERT_EQ(values_of(text), values) << text;
    } catch (const InputError& error) {
      FAIL() << text << '\n' << error.what();
    }
  }
}

TEST(MatrixTable, WhatCouldMeanTwoThingsIsRefusedWithTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"0;750;1.500\n0;0;4.000\n1.000;2.000;0\n", "m:1: '1.500' is ambiguous"},
           {"0,750\n\"1,500\",0\n", "m:2: '1,500' is ambiguous"},
           {",a,b,c\na,0,1,1\nb,1,0,1\nd,1,1,0\n", "m:4: the row 'd' has no column"},
           {",a,b,c\na,0,1,1\nb,1,0,1\n", "m:1: the column 'c' has no row"},
           {",a,b\nb,0,1\na,1,0\na,2,0\n", "m:4: 'a' is repeated"},
           {",a (GB/s),b (MB/s)\na,0,1\nb,1,0\n", "one unit"},
           {",a,b\na,0,1,5\nb,1,0\n", "m:2: the matrix is ragged"},
           {",1,2\n1,,3\n2,3,\n", "numbers or a row"},
           {"n1 0 1\nn0 2 0\n", "add a header"}}) {
    const std::string& given = text;
    EXPECT_THAT(error_of([&] { values_of(given); }), HasSubstr(message)) << text;
  }
}

}  // namespace
}  // namespace weft::test
