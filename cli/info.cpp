#include <iostream>

#include "base/text.hpp"
#include "command.hpp"
#include "formats/reports/info_report.hpp"

namespace weft::cli {
namespace {

int run(const Arguments& arguments) {
  std::vector<Topology> topologies;
  for (const std::string& operand : arguments.operands) {
    for (const std::string& fabric : expand_ranges(operand))
      topologies.push_back(arguments.description_of(fabric).shaped_topology());
  }
  if (topologies.empty()) topologies.push_back(arguments.description().shaped_topology());
  for (const Flag& flag : picture_flags()) {
    if (topologies.size() > 1 && arguments.has(flag.name))
      throw OptionError(flag.name, "a file holds one fabric; name only one");
  }
  arguments.write_pictures(topologies[0], nullptr);
  print_info(std::cout, topologies, arguments.has("neighbors"), arguments.json());
  return kDone;
}

}  // namespace

Command info_command() {
  return {"info",
          "Show the figures of a topology, or compare several",
          "FABRIC...",
          ~std::size_t{0},
          "  weft info torus:4x4 --svg torus.svg\n  weft info 'torus:{3..8}x{4,8}' hypercube:6\n  "
          "nvidia-smi topo -m | weft info /dev/stdin",
          std::vector<Flag>{{"neighbors", "", "List the neighbors of each router"}} +
              picture_flags() + hardware_flags(),
          run};
}

}  // namespace weft::cli
