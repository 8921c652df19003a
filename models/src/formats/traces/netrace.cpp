#include "formats/traces/netrace.hpp"

#include <array>
#include <unordered_map>

#include "base/text.hpp"

namespace weft::detail {
namespace {

std::uint32_t flits_for(std::uint32_t bytes, const Fabric& fabric) {
  const std::uint32_t width = fabric.hardware().width;
  return (8 * bytes + width - 1) / width;
}

// Netrace's binary format, version 1.0: packed little-endian fields. A packet lists the later ones
// that depend on it.
class NetraceReader final : public TraceReader {
 public:
  NetraceReader(ByteStream bytes, const Fabric& fabric)
      : bytes_(std::move(bytes)), fabric_(fabric) {
    constexpr std::uint64_t kVersionOne = 0x3f800000;  // as a float
    constexpr std::uint64_t kRegionBytes = 24;
    if (!is_netrace(bytes_))
      throw InputError("{}: this is not a Netrace trace; leave --trace-format out", bytes_.name());
    require(72);
    if (field(4, 4) != kVersionOne)
      throw InputError("{}: weft reads version 1.0 of Netrace, and this is another", bytes_.name());
    if (field(38, 1) > fabric.nodes()) {
      throw InputError("{}: the trace has {} nodes, and {} has {}; use a fabric of at least {}",
                       bytes_.name(), field(38, 1), fabric.topology().name, fabric.nodes(),
                       field(38, 1));
    }
    packets_ = field(48, 8);
    for (std::uint64_t rest = field(56, 4) + kRegionBytes * field(60, 4); rest > 0;) {
      const std::size_t some = std::min<std::uint64_t>(rest, buffer_.size());
      require(some);
      rest -= some;
    }
  }

  bool read(TraceRecord& record) override {
    constexpr std::size_t kPacketBytes = 21;
    const std::size_t got = bytes_.read(buffer_.data(), kPacketBytes);
    if (got == 0 && count_ >= packets_) return false;
    if (got < kPacketBytes) cut_short();
    record.id = count_++;
    record.cycle = field(0, 8);
    const Kind* const kind = kind_of(field(16, 1));
    record.flits = flits_for(kind->bytes, fabric_);
    record.message_class = kind->is_reply ? fabric_.hardware().classes - 1 : 0;
    record.source = field(17, 1);
    record.destination = field(18, 1);

    const auto [first, last] = awaited_.equal_range(field(8, 4));
    record.dependencies.clear();
    for (auto entry = first; entry != last; ++entry) record.dependencies.push_back(entry->second);
    awaited_.erase(first, last);
    const std::size_t dependents = field(20, 1);
    require(4 * dependents);
    for (std::size_t i = 0; i < dependents; ++i) awaited_.emplace(field(4 * i, 4), record.id);
    if (awaited_.size() > kMostAwaited) {
      throw InputError(
          "{}: over {} dependencies name packets that have not come; the trace is damaged", place(),
          kMostAwaited);
    }
    return true;
  }

  std::string place() const override {
    return fmt::format("{}: packet {}", bytes_.name(), count_ - 1);
  }
  bool has_dependencies() const override { return true; }
  std::uint32_t longest_packet() const override { return flits_for(kLineBytes, fabric_); }

 private:
  static constexpr std::size_t kMostAwaited = 1U << 22;
  static constexpr std::uint32_t kControlBytes = 8;
  static constexpr std::uint32_t kLineBytes = 72;

  struct Kind {
    std::uint32_t code;
    std::uint32_t bytes;
    bool is_reply;
  };

  const Kind* kind_of(std::uint64_t code) const {
    static constexpr auto kKinds = std::to_array<Kind>({
        {1, kControlBytes, false},   // read
        {2, kLineBytes, true},       //
        {3, kLineBytes, true},       // with an invalidation
        {4, kLineBytes, false},      // write
        {5, kControlBytes, true},    //
        {6, kLineBytes, false},      // write-back
        {13, kControlBytes, false},  // upgrade
        {14, kControlBytes, true},   //
        {15, kControlBytes, false},  // exclusive read
        {16, kLineBytes, true},      //
        {25, kControlBytes, true},   // bad address
        {27, kControlBytes, false},  // invalidate
        {28, kControlBytes, true},   //
        {29, kControlBytes, false},  // downgrade
        {30, kLineBytes, true},      //
    });
    const auto found = std::find_if(kKinds.begin(), kKinds.end(),
                                    [code](const Kind& kind) { return kind.code == code; });
    if (found == kKinds.end())
      throw InputError("{}: Netrace has no packet type {}; the trace is damaged", place(), code);
    return &*found;
  }

  std::uint64_t field(std::size_t offset, std::size_t size) const {
    std::uint64_t value = 0;
    while (size-- > 0) value = value << 8 | static_cast<unsigned char>(buffer_[offset + size]);
    return value;
  }

  void require(std::size_t count) {
    if (bytes_.read(buffer_.data(), count) < count) cut_short();
  }

  [[noreturn]] void cut_short() const {
    throw InputError("{}: the trace is cut short after {}; get the whole file", bytes_.name(),
                     counted(count_, "packet"));
  }

  ByteStream bytes_;
  Fabric fabric_;
  std::array<char, 1024> buffer_{};
  std::uint64_t packets_ = 0;
  std::uint64_t count_ = 0;
  // For the file's id of a packet to come, those that it depends on.
  std::unordered_multimap<std::uint32_t, std::uint64_t> awaited_;
};

}  // namespace

std::unique_ptr<TraceReader> make_netrace_reader(ByteStream bytes, const Fabric& fabric) {
  return std::make_unique<NetraceReader>(std::move(bytes), fabric);
}

}  // namespace weft::detail
