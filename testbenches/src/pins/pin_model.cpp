#include "pins/pin_model.hpp"

#include <utility>

namespace weft::detail {

PinModel::PinModel(const std::vector<RtlPort>& ports) {
  for (const RtlPort& port : ports) {
    if (port.in_top)
      ports_[port.name] = {port.width, std::vector<std::uint64_t>(divide_up(port.width, 64))};
  }
  clock_ = pins("clk_i");
  reset_n_ = pins("rst_ni");
}

void* PinModel::port(const std::string& name) {
  const auto found = ports_.find(name);
  return found != ports_.end() ? found->second.words.data() : nullptr;
}

void PinModel::eval() {
  const bool was_high = std::exchange(clock_high_, clock_.get() != 0);
  const bool running = reset_n_.get() != 0;
  if (!running && !std::exchange(fresh_, true)) reset();
  settle();
  if (!running || was_high || !clock_high_) return;
  fresh_ = false;
  tick();
  settle();
}

std::size_t PinModel::width(const std::string& name) const {
  const auto found = ports_.find(name);
  return found != ports_.end() ? found->second.bits : 0;
}

std::vector<std::string> PinModel::port_names() const {
  std::vector<std::string> names;
  names.reserve(ports_.size());
  for (const auto& [name, storage] : ports_) names.push_back(name);
  return names;
}

}  // namespace weft::detail
