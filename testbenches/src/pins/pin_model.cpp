#include <utility>
#include <weft/testbenches/pin_model.hpp>

namespace weft {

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

Pins PinModel::add(const std::string& name, std::size_t bits) {
  ports_[name] = {bits, std::vector<std::uint64_t>(divide_up(bits, 64))};
  return {*this, name};
}

}  // namespace weft
