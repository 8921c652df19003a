#include "base/files.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

// Runs a command on the file f, as it was saved in several ways.
class SavedFiles : public ::testing::Test {
 protected:
  Ran run(const std::string& text) {
    write_file(folder_ / "f", text);
    return type_in(folder_, "weft " + command_);
  }

  void start(const std::string& command, const std::string& clean) {
    command_ = command;
    const Ran ran = run(clean);
    ASSERT_EQ(ran.status, 0) << ran.output;
    clean_ = without_speed(ran.output);
  }

  void same(const std::string& text) { EXPECT_EQ(without_speed(run(text).output), clean_) << text; }

  void refused(const std::string& text, const std::string& cause) {
    const Ran ran = run(text);
    EXPECT_EQ(ran.status, 2) << text;
    EXPECT_THAT(ran.output, HasSubstr(cause)) << text;
  }

 private:
  static std::string without_speed(const std::string& output) {
    return output.substr(0, output.find("back end"));
  }

  ScratchFolder folder_;
  std::string command_;
  std::string clean_;
};

TEST_F(SavedFiles, Traces) {
  start("sim line:3 --trace f", "0,0,1,1\n9,2,0,2\n");
  same("\"cycle\" \"src\" \"dst\" \"size\"\n\"1\" 0 0 1 1\n\"2\" 9 2 0 2\n");
  same("% cycle dst src size\n0 1 0 1\n9 0 2 2\n");
  same("cycle,src,dst,size [B]\n0,0,1,4\n9,2,0,8\nTotal,,,12\n(2 rows)\n");
  same("cycle,src,dst,payloadbytes,deps\n0,0,1,4,NA\n9,2,0,8,NA\n");
  same("cycle,src,dst,size\n0,0,1,1\n\uFEFFcycle,src,dst,size\n9,2,0,2\n");
  same("# The cycle, the source, the destination and the size of each\n0,0,1,1\n9,2,0,2\n");
  refused("# Each line has the cycle, the destination, the source and the size\n0,1,0,1\n",
          "another order");
  refused("# 1: cycle\n# 2: dst\n# 3: src\n# 4: size\n0,1,0,1\n", "another order");
  refused("#cycle,src,dst,size\n0,0,1,1\n#cycle,dst,src,size\n9,0,2,2\n", "f:3: this header");
  refused("cycle,src,dst,size,unit\n0,0,1,4,bytes\n", "the unit 'bytes'");
  refused("0,0,1,1\n####,2,0,2\n", "f:2:");
}

TEST_F(SavedFiles, NoximTables) {
  start("sim line:3 --cycles 200 --warmup 0 --trace f", "0 2 0.05\n1 0 0.1\n");
  same("0;2;0,05\n1;0;0,1\n");
  same("dst,src,rate\n2,0,0.05\n0,1,0.1\n");
  same("src,dst,pir,por\n0,2,0.05,NA\n1,0,0.1,NA\n");
  refused("src,dst,pir (%)\n0,2,0.5\n", "'percent'");
}

TEST_F(SavedFiles, Matrices) {
  start("load line:3 --traffic-matrix f", "0,1,3\n0,0,8\n2,4,0\n");
  same(",from a,from b,from c\nto a,0,0,2\nto b,1,0,4\nto c,3,8,0\n");
  same(",src0,src1,src2\ndst0,0,0,2\ndst1,1,0,4\ndst2,3,8,0\n");
  same("dst,0,1,2\nsrc,,,\n0,0,1,3\n1,0,0,8\n2,2,4,0\n");
  same("src,a,b,c,All\na,0,1,3,4\nb,0,0,8,8\nc,2,4,0,6\nAll,2,5,11,18\n");
  same(",a,b,sum\na,0,1,3\nb,0,0,8\nsum,2,4,0\n");
  same("     [,1] [,2] [,3]\n[1,]    0  1  3\n[2,]    0  0  8\n[3,]    2  4  0\n");
  same("3 3\n0 1 3\n0 0 8\n2 4 0\n");
  same("NA,1,3\n0,NA,8\n2,4,NA\n");
  refused("dst,0,1,2\n0,0,0,2\n1,1,0,4\n2,3,8,0\n", "rows are destinations");
  refused("src,dst,weight\n0,1,1\n0,2,3\n1,2,8\n", "a list of pairs");
  refused("%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1\n2 3 8\n", "list of pairs");
  refused("n2,n0,n1\n3,0,1\n8,0,0\n0,2,4\n", "not in the order of their labels");
  refused("0,1,3\n0,0,####\n2,4,0\n", "'####' is not a weight");
}

TEST_F(SavedFiles, AFileIsNoPattern) {
  EXPECT_THAT(type_in(ScratchFolder(), "weft load line:3 --traffic m.csv").output,
              HasSubstr("--traffic-matrix"));
}

TEST_F(SavedFiles, RouteTables) {
  start("load line:2 --routing table --table f", "0 1 1\n1 0 0\n");
  same("router,dest,next\n0,0,-1\n0,1,1\n1,0,0\n1,1,\n");
  same("\"router\" \"dest\" \"next\"\n\"1\" 0 1 1\n\"2\" 1 0 0\n");
}

TEST_F(SavedFiles, Lists) {
  start("route omega:8 @f", "0:3\n1:5\n");
  same("0,3\n1,5\n");
  same("# dst src\n3.0 0.0\n5.0 1.0\n");
  same(",dst,src,bytes\n0,3,0,64\n1,5,1,64\n");
  start("perm @f --size 4", "2 0 3 1");
  same("2.0e+00\n0.0e+00\n3.0e+00\n1.0e+00\n");
  same("\"2\",\"0\",\"3\",\"1\"\n");
  same("dst,src\n1,3\n2,0\n0,1\n3,2\n");
  refused("src,dst\n0,1\n2,0\n", "source 1 is missing");
}

TEST_F(SavedFiles, PastedFabrics) {
  start("info f", "topology = 'ring:5'\n");
  same("```toml\ntopology\u00A0=\u00A0'ring:5'\u200B\n```\n");
  start("info f", "topology = mesh;\nk = 3;\nrouting_function = dor;\n");
  same("topology = \"mesh\";\nk\u00A0= 3;\nrouting_function = 'dor';\n");
  start("info f", "router 0 node 0 router 1\nrouter 1 node 1\n");
  same("router\u00A00 node\u00A00 router\u00A01\nrouter\u00A01 node\u00A01\n");
}

}  // namespace
}  // namespace weft::test
