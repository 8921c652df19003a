#include <algorithm>
#include <iostream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "command.hpp"
#include "progress.hpp"
#include "yosys/proof_report.hpp"

namespace weft::cli {
namespace {

constexpr std::uint64_t kMaxSeconds = 1'000'000;

void keep_only(std::vector<Proof>& proofs, const std::vector<std::string>& lists) {
  std::vector<std::string> wanted;
  for (const std::string& list : lists) {
    for (const std::string_view name : split(list, ",")) {
      const Proof* const proof = find_named(proofs, canonical_name(name));
      if (proof == nullptr) {
        throw OptionError("only", fmt::format("this fabric has no proof {}; {}", quote(name),
                                              suggest(name, names_of(proofs))));
      }
      if (!proof->skipped.empty())
        throw OptionError("only",
                          fmt::format("{}: {}; choose another", proof->name, proof->skipped));
      wanted.push_back(proof->name);
    }
  }
  std::erase_if(proofs, [&](const Proof& proof) {
    return !wanted.empty() && std::find(wanted.begin(), wanted.end(), proof.name) == wanted.end();
  });
}

int run(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.text("rtl").value_or("");
  const Fabric fabric =
      arguments.description(folder.empty() ? "" : (folder / RtlDesign::kDescription).string())
          .fabric();
  ProverOptions options;
  const std::uint64_t seconds = arguments.number("timeout").value_or(options.timeout.count());
  require_range("timeout", seconds, 1, kMaxSeconds);
  options.timeout = std::chrono::seconds(seconds);
  const std::filesystem::path traces = arguments.text("traces").value_or("");
  std::vector<Proof> proofs =
      plan_proofs(fabric, folder.empty() ? library_rtl(fabric) : read_rtl(fabric, folder));
  keep_only(proofs, arguments.all("only"));
  if (!traces.empty()) make_folder(traces);

  Progress progress;
  std::vector<ProofResult> results;
  for (const Proof& proof : proofs) {
    progress.show("Proving: " + proof.name);
    ProofResult& result = results.emplace_back(prove(proof, options));
    if (result.trace.empty()) continue;
    const std::filesystem::path path = traces / (result.name + ".vcd");
    if (!traces.empty()) write_file(path, result.trace);
    result.detail += traces.empty() ? "; --traces DIR writes the run" : "; see " + path.string();
  }
  progress.clear();
  print_proofs(std::cout, fabric, results, arguments.json());
  return std::any_of(results.begin(), results.end(), std::mem_fn(&ProofResult::is_fault))
             ? kFaultFound
             : kDone;
}

}  // namespace

Command prove_command() {
  return {
      "prove",
      "Prove the RTL's assertions with Yosys and z3",
      "FABRIC",
      1,
      "  weft prove omega:8 --broadcast\n  weft prove torus:4x4 --only fifo,credits\n"
      "  weft prove --rtl my_rtl --traces traces",
      std::vector<Flag>{
          {"only", "NAME,...", "Run just these proofs"},
          {"rtl", "DIR", "Prove the modules in this folder of 'weft rtl'; FABRIC is then optional"},
          {"traces", "DIR", "Write each run that breaks an assertion there, as VCD"},
          {"timeout", "SECONDS", "Give up on a proof after so long [600]"}} +
          hardware_flags(),
      run};
}

}  // namespace weft::cli
