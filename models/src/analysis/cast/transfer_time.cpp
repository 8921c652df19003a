#include <algorithm>
#include <weft/analysis/cast.hpp>
#include <weft/base/error.hpp>

namespace weft {

TransferTimes transfer_times(const Transfer& transfer, std::uint32_t hops) {
  constexpr std::uint64_t kMaxBits = std::uint64_t{1} << 53;
  constexpr double kMaxValue = 1e30;
  detail::require_range("bits", transfer.bits, 1, kMaxBits);
  detail::require_range("width", transfer.flit_bits, 1, kMaxBits);
  detail::require_range("header-bits", transfer.header_bits, 1, kMaxBits);
  detail::require_range("probe-bits", transfer.probe_bits, 1, kMaxBits);
  detail::require_range("bandwidth", transfer.bandwidth, 1e-30, kMaxValue);
  detail::require_range("flight", transfer.flight, 0, kMaxValue);
  detail::require_range("send-overhead", transfer.send_overhead, 0, kMaxValue);
  detail::require_range("receive-overhead", transfer.receive_overhead, 0, kMaxValue);
  if (hops == 0) return {};

  // Each node on the way holds the message up for as long as `awaited` bits take to arrive.
  const auto time = [&](std::uint64_t awaited) {
    const double bits =
        (hops - 1.0) * static_cast<double>(awaited) + static_cast<double>(transfer.bits);
    return transfer.send_overhead + hops * transfer.flight + bits / transfer.bandwidth +
           transfer.receive_overhead;
  };
  return {hops, time(transfer.bits), time(std::min(transfer.header_bits, transfer.bits)),
          time(std::min(transfer.flit_bits, transfer.bits)), time(transfer.probe_bits)};
}

}  // namespace weft
