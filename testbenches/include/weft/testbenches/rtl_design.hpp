#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include <weft/analysis/safe_fabric.hpp>

// A fabric as SystemVerilog: in memory, and in a folder.
namespace weft {

/// A text file that is held in memory.
struct SourceFile {
  std::string name;  ///< without a folder
  std::string text;

  bool operator==(const SourceFile&) const = default;
};

/// Self-contained RTL for one fabric.
struct RtlDesign {
  /// In a folder of RTL, the list of the sources, and the description of the fabric.
  static constexpr const char* kFileList = "files.f";
  static constexpr const char* kDescription = "fabric.toml";

  std::string top;                  ///< the name of the top module
  std::vector<SourceFile> sources;  ///< in the order of compilation, with the top module last
  std::vector<SourceFile> headers;  ///< what a user's edits may include
};

/// The part of a design that Verilator is told to build.
enum class VerilatedUnit {
  top,      ///< the top module
  network,  ///< the library module inside it, with all its ports
  element,  ///< one router or switch
};

/// The library modules that the fabric needs, and a top module. Without `top`, that is named after
/// the fabric. Throws an OptionError if no module can have the name.
RtlDesign emit_rtl(const SafeFabric& fabric, std::string top = {});

/// Writes the sources, a file list, a testbench, a FuseSoC core and any `extras`, and returns the
/// names of the files. It also writes the fabric's description, unless no file can describe it, as
/// with a routing that is written in C++.
///
/// Files that an earlier call wrote and that are no longer needed are removed. Unless `force` is
/// set, it throws an InputError, and changes nothing, if the folder holds another topology or if an
/// edited file would be lost. An edited description that gives this very fabric is always kept.
std::vector<std::string> write_rtl(const Fabric& fabric, const RtlDesign& design,
                                   const std::filesystem::path& folder, bool force = false,
                                   const std::vector<SourceFile>& extras = {});

/// Reads back a folder that write_rtl wrote for this fabric, with whatever edits it has had.
RtlDesign read_rtl(const Fabric& fabric, const std::filesystem::path& folder);

}  // namespace weft
