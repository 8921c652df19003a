#pragma once

#include "formats/traces/csv_trace.hpp"
#include "support/traced.hpp"

namespace weft::test {

using Sent = std::vector<std::pair<std::uint64_t, std::uint64_t>>;  // cycle and id

class Traces : public Traced {
 protected:
  std::vector<Packet> packets_of(const std::string& fabric, const std::string& content) {
    std::vector<Packet> all;
    SimOptions options;
    options.on_offer = [&](Cycle, std::span<const Packet> packets) {
      all.insert(all.end(), packets.begin(), packets.end());
    };
    replay(fabric, content, options);
    return all;
  }

  Sent sent(const std::string& fabric, const std::string& content) {
    Sent all;
    for (const Packet& packet : packets_of(fabric, content))
      all.emplace_back(raw(packet.created), packet.id);
    return all;
  }

  std::string refusal(const std::string& fabric, const std::string& content) {
    return error_of([&] { replay(fabric, content); });
  }

  SimResult record(const Description& description, const std::string& name) {
    TraceWriter writer(folder / name, description.fabric());
    SimOptions options;
    options.on_offer = [&](Cycle cycle, auto packets) { writer.write(cycle, packets); };
    SimResult result = simulate(description, options);
    writer.finish(result.warmup + result.cycles);
    return result;
  }
};

}  // namespace weft::test
