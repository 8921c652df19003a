#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <weft/formats/description.hpp>
#include <weft/testbenches/proof_result.hpp>

namespace weft {

/// What `weft prove` is asked.
struct ProveOptions {
  static constexpr std::uint64_t kMaxSeconds = 1'000'000;

  std::vector<std::string> only{};  ///< the names of proofs; empty for all that suit the fabric
  std::filesystem::path rtl{};      ///< a folder of `weft rtl` to prove, in place of weft's own RTL
  std::filesystem::path traces{};   ///< a folder for each run that breaks an assertion, as VCD
  std::uint64_t timeout_seconds = 600;  ///< for each proof
  /// Told the name of each proof as it starts.
  std::function<void(const std::string&)> on_proof{};
};

/// The answer of `weft prove`.
struct ProveResult {
  Fabric fabric;
  std::vector<ProofResult> proofs{};

  /// How many proofs were tried, and do not hold.
  std::size_t faults() const;
};

/// Proves the RTL's assertions with Yosys and z3. Throws a ToolError if one is missing or fails.
ProveResult run_prove(const Description& description, const ProveOptions& options = {});

/// What `weft prove` prints, without and with `--json`.
void print_text(std::ostream& out, const ProveResult& result);
void print_json(std::ostream& out, const ProveResult& result);

}  // namespace weft
