#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// A port map: how a user's own module meets the streams of a fabric.
namespace weft {

inline constexpr std::uint64_t kPortMapVersion = 1;

/// The port or ports of the module that have one role.
struct MappedPort {
  enum class Form {
    vector,  ///< `data`: one port, with terminal 0 in the low bits
    array,   ///< `data[7:0]`: an unpacked array, with terminal 0 at the lowest index
    each,    ///< `s{}_data`: a port for each terminal
  };

  std::string name;  ///< of the role: "clock", "in-valid"
  std::uint32_t line = 0;
  Form form = Form::vector;
  bool inverted = false;
  std::string stem;          ///< the port's name, or the part before the terminal's number
  std::string ending;        ///< the part after that number
  std::uint32_t digits = 1;  ///< the fewest that the number has
  std::uint64_t left = 0;    ///< the bounds of an array, as it is declared
  std::uint64_t right = 0;

  std::string port(std::uint32_t terminal) const;
};

/// NAME=VALUE, both of them safe to put into Verilog.
struct NamedValue {
  std::string name;
  std::string value;
  std::uint32_t line = 0;
};

struct PortMap {
  std::filesystem::path path;
  std::string module;
  std::uint32_t module_line = 0;
  std::vector<std::filesystem::path> sources;
  std::vector<std::filesystem::path> include_folders;
  std::vector<NamedValue> parameters;
  std::vector<NamedValue> defines;
  std::vector<NamedValue> ties;  ///< inputs that are held at a constant
  std::vector<MappedPort> ports;

  std::string fabric;  ///< as FABRIC on the command line; may be empty
  bool by_delivery = false;
  bool ordered = true;  ///< whether a check by delivery demands order

  bool has(std::string_view role) const;
  /// "file:line: role".
  std::string place(const MappedPort& port) const;
};

/// Whether `check` is "delivery", and not "cycle". Throws an InputError if it is neither.
bool is_delivery_check(std::string_view check);

PortMap read_port_map(const std::filesystem::path& path);

}  // namespace weft
