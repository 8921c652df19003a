#include <weft/commands/prove.hpp>

#include "answers.hpp"
#include "progress.hpp"

namespace weft::cli {
namespace {

int run(const Arguments& arguments) {
  Progress progress;
  ProveOptions options;
  for (const std::string& list : arguments.all("only")) {
    for (const std::string_view name : split(list, ",")) options.only.emplace_back(name);
  }
  options.rtl = arguments.text("rtl").value_or("");
  options.traces = arguments.text("traces").value_or("");
  options.timeout_seconds = arguments.number("timeout").value_or(options.timeout_seconds);
  options.on_proof = [&](const std::string& name) { progress.show("Proving: " + name); };
  const ProveResult result = run_prove(arguments.description_or_rtl(), options);
  progress.clear();
  print_answer(arguments, result);
  return result.faults() > 0 ? kFaultFound : kDone;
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
