#pragma once

#include <memory>
#include <weft/traffic/pattern.hpp>

#include "traffic/source.hpp"

namespace weft::detail {

/// A closed loop: each synthetic packet is a request, which its destination answers, and a node
/// with `outstanding` requests unanswered makes no more. Requests take the first message class, and
/// replies the last.
std::unique_ptr<TrafficSource> make_request_reply(const Fabric& fabric, const Workload& workload,
                                                  std::shared_ptr<const Pattern> pattern);

}  // namespace weft::detail
