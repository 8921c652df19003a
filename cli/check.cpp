#include <iostream>

#include "command.hpp"
#include "formats/reports/analysis_reports.hpp"

namespace weft::cli {
namespace {

int run(const Arguments& arguments) {
  const Fabric fabric = arguments.description().fabric_for_analysis();
  const Verdict verdict = check_fabric(fabric);
  print_verdict(std::cout, fabric, verdict, arguments.json());
  return verdict.deadlock_free == true && verdict.unreachable == 0 ? kDone : kFaultFound;
}

}  // namespace

Command check_command() {
  return {"check",
          "Check that every pair has a route, and that nothing can deadlock",
          "FABRIC",
          1,
          "  weft check torus:6x6 --vcs 1\n  weft check mesh:8x8 --failed-links 9-10 "
          "--failed-routers 27",
          hardware_flags(),
          run};
}

}  // namespace weft::cli
