#pragma once

#include <memory>

#include "formats/text/byte_stream.hpp"
#include "traffic/replay.hpp"

namespace weft::detail {

inline bool is_netrace(const ByteStream& bytes) { return bytes.start().starts_with("UTJH"); }

std::unique_ptr<TraceReader> make_netrace_reader(ByteStream bytes, const Fabric& fabric);

}  // namespace weft::detail
