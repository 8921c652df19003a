#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/fabric/fabric.hpp>

namespace weft {

struct SourceFile {
  std::string name;
  std::string text;

  bool operator==(const SourceFile&) const = default;
};

/// Self-contained RTL for one fabric.
struct RtlDesign {
  static constexpr const char* kFileList = "files.f";
  static constexpr const char* kDescription = "fabric.toml";

  std::string top;
  std::vector<SourceFile> sources;  ///< in the order of compilation, with the top module last
  std::vector<SourceFile> headers;  ///< what a user's edits may include
};

struct TopPort {
  std::string name;
  std::uint64_t width;
  bool is_input;
  std::string comment;
  std::string top_bit{};  ///< in SystemVerilog, if a parameter of the module can change the width
};

/// The ports of the fabric's top module, with its parameters at their defaults.
std::vector<TopPort> top_ports(const Fabric& fabric);

/// The library module that holds all the fabric's elements.
std::string network_module(const Fabric& fabric);

/// A SystemVerilog concatenation with item 0 in the low bits, in rows.
std::string concatenation(const std::vector<std::string>& items);

/// The library modules of the fabric, without a top module, and so at any size of network.
RtlDesign library_rtl(const Fabric& fabric);

/// The library modules that the fabric needs, and a top module. Without `top`, it is named after
/// the fabric.
RtlDesign emit_rtl(const SafeFabric& fabric, std::string top = {});

/// Writes the sources, a file list, the description, a testbench, a FuseSoC core and any `extras`.
/// Returns the names of the files. A file that has been edited since weft wrote it is not replaced
/// unless `force` is set.
std::vector<std::string> write_rtl(const Fabric& fabric, const RtlDesign& design,
                                   const std::filesystem::path& folder, bool force = false,
                                   const std::vector<SourceFile>& extras = {});

/// Reads back a folder that write_rtl wrote for this fabric, with whatever edits it has had.
RtlDesign read_rtl(const Fabric& fabric, const std::filesystem::path& folder);

/// Whether the design's top module and wiring are still as weft emits them.
bool has_original_wiring(const Fabric& fabric, const RtlDesign& design);

}  // namespace weft
