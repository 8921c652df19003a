#pragma once

#include <filesystem>
#include <memory>
#include <weft/traffic/source.hpp>

namespace weft {

/// A CSV trace, a Netrace trace or a Noxim traffic table, compressed or not, for Workload::trace.
/// Each run reads the file anew.
std::shared_ptr<const Trace> trace_file(const std::filesystem::path& path);

}  // namespace weft
