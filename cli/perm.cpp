#include <fmt/format.h>

#include <iostream>

#include "command.hpp"
#include "formats/reports/path_report.hpp"
#include "formats/text/pairs_text.hpp"
#include "topology/functions.hpp"
#include "topology/permutation_text.hpp"

namespace weft::cli {
namespace {

int run(const Arguments& arguments) {
  if (arguments.operands.empty())
    throw InputError("the permutation is missing; write weft perm shuffle --size 8");
  std::optional<std::uint32_t> size;
  if (const auto given = arguments.number("size")) {
    require_range("size", *given, 1, kMaxNodes);
    size = static_cast<std::uint32_t>(*given);
  }
  Permutation result;
  for (const std::string& operand : arguments.operands) {
    const Permutation next = parse_argument("permutation", operand, [&](const std::string& text) {
      return parse_permutation(text, size);
    });
    size = next.size();
    result = result.empty() ? next : compose(result, next);
  }
  print_permutation(std::cout, arguments.has("inverse") ? inverse(result) : result,
                    arguments.json());
  return kDone;
}

}  // namespace

Command perm_command() {
  return {
      "perm",
      "Evaluate and compose permutations and interconnection functions",
      "P... --size N",
      256,
      fmt::format(
          "  weft perm shuffle --size 8\n  weft perm shuffle exchange --size 8    (left to right)\n"
          "  weft perm '(0 7 6 4 2)(1 3)^-1' --size 8\n\nFunctions: {}",
          fmt::join(function_names(), " ")),
      {{"size", "N", "The number of nodes; a list of destinations does not need it"},
       {"inverse", "", "Invert the result"}},
      run};
}

}  // namespace weft::cli
