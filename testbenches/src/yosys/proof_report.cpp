#include "yosys/proof_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <weft/base/ids.hpp>
#include <weft/formats/json.hpp>
#include <weft/formats/sim_report.hpp>

#include "base/text.hpp"
#include "formats/reports/text_table.hpp"

namespace weft::detail {

void print_proofs(std::ostream& out, const Fabric& fabric, std::span<const ProofResult> results,
                  bool as_json) {
  constexpr std::array<const char*, 6> kVerdicts{"proven",  "bounded",   "failed",
                                                 "vacuous", "undecided", "skipped"};
  const auto count = [&](auto test) { return std::count_if(results.begin(), results.end(), test); };
  const auto having = [&](Verdict verdict) {
    return count([=](const ProofResult& result) { return result.verdict == verdict; });
  };
  const auto faults = count(std::mem_fn(&ProofResult::is_fault));
  Json proofs = Json::array();
  TextRows rows;
  for (const ProofResult& result : results) {
    const char* const verdict = kVerdicts.at(raw(result.verdict));
    proofs.push_back({{"name", result.name},
                      {"verdict", verdict},
                      {"claim", result.claim},
                      {"detail", result.detail},
                      {"assertions", result.assertions},
                      {"covers", result.covers}});
    rows.push_back({result.name, verdict, result.claim});
    if (!result.detail.empty()) rows.push_back({"", "", '(' + result.detail + ')'});
  }
  if (as_json) {
    return print_json(out, {{"proven", having(Verdict::proven)},
                            {"bounded", having(Verdict::bounded)},
                            {"skipped", having(Verdict::skipped)},
                            {"failed", faults},
                            {"proofs", proofs}});
  }
  out << describe(fabric) << '\n' << aligned(rows);
  if (faults > 0) {
    out << fmt::format("FAIL: {} of {} did not succeed\n", faults,
                       counted(results.size(), "proof"));
    return;
  }
  out << fmt::format("PASS: {} proven for every cycle", having(Verdict::proven));
  for (const Verdict verdict : {Verdict::bounded, Verdict::skipped}) {
    if (having(verdict) > 0)
      out << fmt::format(", {} {}", having(verdict), kVerdicts.at(raw(verdict)));
  }
  out << "; every cover was reached\n";
}

}  // namespace weft::detail
