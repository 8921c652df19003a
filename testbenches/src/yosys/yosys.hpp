#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include <weft/testbenches/rtl_design.hpp>

#include "base/process.hpp"
#include "emit/rtl_emit.hpp"
#include "emit/rtl_parameters.hpp"
#include "emit/rtl_ports.hpp"

// What synthesis and proofs share: one module with its parameters set, as Yosys reads it.
namespace weft::detail {

/// A top module, with all that it needs.
struct RtlUnit {
  std::string top;
  std::vector<SourceFile> sources;
  std::vector<SourceFile> headers;

  /// Everything that a result can depend on, for the cache.
  std::string recipe() const;

  /// Writes the files below `folder`, and returns the Yosys command that reads them from there.
  std::string stage(const std::filesystem::path& folder, const std::string& read_options) const;
};

/// A module of the design as the instance `u` of a new top module, weft_unit. `ports` pass through
/// it, and `ties` give other inputs a constant.
RtlUnit wrap_module(const RtlDesign& design, const std::string& module,
                    const RtlParameters& parameters, const std::vector<RtlPort>& ports,
                    const RtlParameters& ties = {});

/// `parameters`, with another value for one of them.
RtlParameters with_parameter(RtlParameters parameters, const std::string& name,
                             std::uint64_t value);

/// Throws a ToolError with the tool's own errors, unless it succeeded. Returns its output.
std::string require_success(const std::string& tool, const Process::Result& result);

/// Runs a Yosys script in `folder`.
void run_yosys(const std::string& script, const std::filesystem::path& folder);

std::string yosys_version();

}  // namespace weft::detail
