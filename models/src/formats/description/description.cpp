#include <fmt/format.h>

#include <weft/formats/description.hpp>

#include "base/files.hpp"
#include "base/resources.hpp"
#include "base/text.hpp"
#include "fabric/shape.hpp"
#include "formats/description/description_toml.hpp"
#include "formats/description/options.hpp"
#include "formats/imports/booksim.hpp"
#include "formats/imports/gpu_matrix.hpp"
#include "formats/text/text_file.hpp"

namespace weft {

using namespace detail;

namespace {

bool has_topology_key(const std::string& text) {
  const auto lines = words(text, "\n");
  return std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
    return canonical_name(line.substr(0, line.find('='))) == "topology" &&
           line.find('=') != std::string_view::npos;
  });
}

std::string guess_format(const std::filesystem::path& path, const std::string& text) {
  return canonical_name(path.extension().string()) == ".toml" ? "toml"
         : looks_like_booksim(text)                           ? "booksim"
         : has_topology_key(text)                             ? "toml"
         : looks_like_anynet(text)                            ? "anynet"
         : looks_like_nvidia_smi(text)                        ? "nvidia-smi"
                                                              : "matrix";
}

void refuse_overrides(const LoadOptions& load) {
  if (load.overrides.empty()) return;
  throw InputError("{}: KEY=VALUE is only for a BookSim2 config; write options as --KEY VALUE",
                   quote(load.overrides.front()));
}

Description load_file(const std::filesystem::path& path, const LoadOptions& load) {
  const std::string text = read_text_file(path);
  const std::string format = load.format.empty() ? guess_format(path, text) : load.format;
  if (format == "booksim") return parse_booksim(text, path, load.overrides);
  if (format == "anynet") return parse_anynet(text, path, load.overrides);
  refuse_overrides(load);
  if (format == "toml") return parse_description(text, path, load.nvswitch);
  if (format != "matrix" && format != "nvidia-smi") {
    throw OptionError(
        "format",
        fmt::format("{} is not a format; {}", quote(format),
                    suggest(format, {"toml", "matrix", "nvidia-smi", "booksim", "anynet"})));
  }
  Description description;
  description.topology = make_topology(
      path.stem(),
      (format == "matrix" ? parse_adjacency_matrix : parse_nvidia_smi)(text, path, load.nvswitch));
  return description;
}

}  // namespace

void Description::set(std::string_view name, std::string_view value, const std::string& origin) {
  const std::string key = canonical_name(name);
  const Option* const option = find_named(options(), key);
  if (option == nullptr) {
    throw InputError("{}{}unknown key {}; {}", origin, origin.empty() ? "" : ": ", quote(name),
                     suggest(key, names_of(options())));
  }
  origins[key] = origin;
  try {
    option->set(*this, value);
  } catch (const InputError& error) {
    blame(OptionError(key, error.what()));
  }
}

Fabric Description::fabric() const {
  try {
    workload.check();
    return Fabric(topology, hardware);
  } catch (const OptionError& error) {
    blame(error);
  }
}

Fabric Description::fabric_for_analysis() const {
  Description unguarded = *this;
  unguarded.hardware.allow_deadlock = true;
  return unguarded.fabric();
}

Topology Description::shaped_topology() const {
  try {
    return shaped(topology, hardware);
  } catch (const OptionError& error) {
    blame(error);
  }
}

std::vector<std::string> Description::ignored() const {
  std::vector<std::string> names = approximated;
  const bool switches = topology.staged && hardware.element != Element::router;
  const Option::Scope idle = switches ? Option::Scope::routers : Option::Scope::switches;
  const bool broadcasts =
      switches ? hardware.broadcast || hardware.routing == "broadcast-tag" : hardware.multicast;
  for (const auto& [name, origin] : origins) {
    if (find_named(options(), name)->scope == idle || (name == "broadcast-share" && !broadcasts) ||
        workload.ignores(name) ||
        (name == "traffic" && workload.trace && hardware.control == Control::self))
      names.push_back(name);
  }
  return names;
}

void Description::blame(const OptionError& error) const {
  if (error.option() == "routes" && !table_file.empty())
    throw InputError("{}: {}", table_file.string(), error.cause());
  const auto origin = origins.find(error.option());
  if (origin == origins.end() || origin->second.empty())
    throw OptionError(error.option(), error.cause());
  throw InputError("{}: {}: {}", origin->second, error.option(), error.cause());
}

Description load_description(std::string_view fabric, const LoadOptions& options) {
  std::error_code error;
  const std::filesystem::path path(fabric);
  const bool exists = std::filesystem::exists(path, error);
  // A folder of results named after a fabric must not hide the fabric.
  if (exists && !std::filesystem::is_directory(path, error)) return load_file(path, options);

  const std::string name = canonical_name(fabric);
  if (name.find_first_of("/.") != std::string::npos && name.find(':') == std::string::npos) {
    return load_file(path, options);
  }
  refuse_overrides(options);
  if (const Resource* preset = find_named(preset_files(), name + ".toml"))
    return parse_description(preset->text, preset->name, options.nvswitch);
  const auto examples = topology_examples();
  const bool names_family =
      std::any_of(examples.begin(), examples.end(),
                  [&](const std::string& example) { return example.starts_with(name + ':'); });
  if (name.find(':') == std::string::npos && !names_family) {
    throw InputError("{} is no file, preset or shorthand (such as torus:4x4); for a preset, {}",
                     quote(fabric), suggest(name, preset_names()));
  }
  Description description;
  description.topology = parse_topology(fabric);
  return description;
}

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  for (const Resource& preset : preset_files())
    names.push_back(std::filesystem::path(preset.name).stem());
  return names;
}

}  // namespace weft
