#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

namespace detail {
class Trace;
struct TrafficMatrix;
}  // namespace detail

enum class Injection { bernoulli, bursty };
enum class TraceFormat { csv, netrace, noxim };
enum class Collective { broadcast, scatter, all_gather, all_to_all, all_reduce };
enum class CollectiveAlgorithm { direct, ring, tree, halving_doubling };

/// One of the sizes of a mix.
struct PacketSize {
  std::uint32_t flits = 1;
  double weight = 1;  ///< by packets
};

/// The traffic options, and the length of a run. The traffic is a `trace`, a `collective`, or else
/// synthetic.
struct Workload {
  static constexpr double kDefaultLoad = 0.1;
  static constexpr std::uint32_t kDefaultPacketFlits = 4;
  static constexpr double kDefaultBroadcastShare = 0.02;
  static constexpr std::uint64_t kMaxCycles = std::uint64_t{1} << 40;
  static constexpr std::uint64_t kMaxMessageFlits = std::uint64_t{1} << 32;

  std::string traffic = "uniform";
  std::optional<double> load;  ///< flits a node a cycle
  std::optional<std::uint32_t> packet_flits;
  std::optional<double> broadcast_share;  ///< of packets, in a network with broadcast tags
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> warmup;
  std::optional<std::uint64_t> cycles;  ///< measured; without it a run lasts until it converges

  std::shared_ptr<const detail::TrafficMatrix> matrix{};  ///< in place of `traffic`
  std::string hotspots{};                                 ///< nodes with weights: "5:3, 9"
  double hotspot_share = 0.2;                             ///< of packets
  std::vector<PacketSize> packet_sizes{};                 ///< in place of `packet_flits`

  std::optional<Injection> injection{};  ///< bursty if either chance below is given
  std::optional<double> burst_alpha{};   ///< the chance in a cycle that a source turns on
  std::optional<double> burst_beta{};    ///< and that it turns off

  /// Makes each packet a request. One size, or one for each of `packet_sizes`.
  std::vector<std::uint32_t> reply_flits{};
  std::uint32_t outstanding = 4;  ///< requests of a node that may await replies; 0 for any number
  std::uint32_t reply_delay = 0;

  std::shared_ptr<const detail::Trace> trace{};
  std::optional<TraceFormat> trace_format{};  ///< by the file's content unless given
  bool trace_dependencies = true;

  std::optional<Collective> collective{};
  std::optional<CollectiveAlgorithm> algorithm{};
  std::uint64_t message_flits = 1024;
  std::uint32_t root = 0;

  /// Throws an OptionError for a value out of range.
  void check() const;

  bool bursty() const {
    return injection ? injection == Injection::bursty : burst_alpha || burst_beta;
  }
  /// The sizes of synthetic packets: one at least.
  std::vector<PacketSize> sizes() const;
  /// Whether the traffic option of that name has no effect on this kind of workload.
  bool ignores(std::string_view option) const;
};

}  // namespace weft
