#pragma once

#include <nlohmann/json_fwd.hpp>
#include <ostream>
#include <string>
#include <vector>
#include <weft/sim/simulation.hpp>

namespace weft {

/// One line that says what hardware a fabric is.
std::string describe(const Fabric& fabric);

/// Every figure but the speed, under the keys of docs/simulating.md.
nlohmann::ordered_json result_json(const SimResult& result);

struct SimReport {
  Fabric fabric;
  SimResult result;
  std::string backend;
  std::string vector_unit;  ///< of the fast back end
  std::vector<std::string> ignored;

  void print_text(std::ostream& out) const;
  void print_json(std::ostream& out) const;
};

}  // namespace weft
