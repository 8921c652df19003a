#include "check/error_flags.hpp"

#include <fmt/core.h>

namespace weft::detail {

std::optional<std::string> ErrorFlags::observe(const std::vector<LinkState>& inputs) {
  for (std::size_t node = 0; node < inputs.size(); ++node) {
    if (!waiting_.empty() && inputs[node].moves() && waiting_.erase(inputs[node].flit.packet) > 0) {
      ++due_[node];
      ++taken_;
    }
    if (!inputs[node].error) continue;
    if (due_[node] == 0)
      return fmt::format("input {} raises error_o, and has no undeliverable packet to flag", node);
    --due_[node];
    ++flagged_;
  }
  return std::nullopt;
}

std::optional<std::string> ErrorFlags::missing() const {
  for (std::size_t node = 0; node < due_.size(); ++node) {
    if (due_[node] > 0)
      return fmt::format("input {} took an undeliverable packet, and did not raise error_o", node);
  }
  return std::nullopt;
}

}  // namespace weft::detail
