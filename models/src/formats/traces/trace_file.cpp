#include "formats/traces/trace_file.hpp"

#include <array>
#include <cmath>
#include <unordered_map>

#include "base/text.hpp"
#include "formats/traces/csv_trace.hpp"
#include "traffic/rate_table.hpp"

namespace weft::detail {
namespace {

constexpr std::string_view kNetraceMagic = "UTJH";
constexpr std::size_t kMostFlows = 1U << 22;

// Netrace's binary format, version 1.0: packed little-endian fields. A packet lists the later ones
// that depend on it.
class NetraceReader final : public TraceReader {
 public:
  NetraceReader(std::unique_ptr<ByteStream> bytes, const Fabric& fabric)
      : bytes_(std::move(bytes)), fabric_(fabric) {
    constexpr std::uint64_t kVersionOne = 0x3f800000;  // as a float
    constexpr std::uint64_t kRegionBytes = 24;
    if (!bytes_->start().starts_with(kNetraceMagic))
      throw InputError("{}: this is not a Netrace trace; leave --trace-format out", bytes_->name());
    require(72);
    if (field(4, 4) != kVersionOne)
      throw InputError("{}: weft reads version 1.0 of Netrace, and this is another",
                       bytes_->name());
    if (field(38, 1) > fabric.nodes()) {
      throw InputError("{}: the trace has {} nodes, and {} has {}; use a fabric of at least {}",
                       bytes_->name(), field(38, 1), fabric.topology().name, fabric.nodes(),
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
    const std::size_t got = bytes_->read(buffer_.data(), kPacketBytes);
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
    return fmt::format("{}: packet {}", bytes_->name(), count_ - 1);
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
    if (bytes_->read(buffer_.data(), count) < count) cut_short();
  }

  [[noreturn]] void cut_short() const {
    throw InputError("{}: the trace is cut short after {}; get the whole file", bytes_->name(),
                     counted(count_, "packet"));
  }

  std::unique_ptr<ByteStream> bytes_;
  Fabric fabric_;
  std::array<char, 1024> buffer_{};
  std::uint64_t packets_ = 0;
  std::uint64_t count_ = 0;
  // For the file's id of a packet to come, those that it depends on.
  std::unordered_multimap<std::uint32_t, std::uint64_t> awaited_;
};

std::vector<std::string_view> noxim_fields(std::string_view line) {
  return words(line.substr(0, line.find_first_of("%#")));
}

// SOURCE DESTINATION [PIR [POR [T_ON [T_OFF [T_PERIOD]]]]]. As in Noxim, a negative value stands
// for the default.
RateFlow read_flow(const LineStream& lines, const std::vector<std::string_view>& fields,
                   const Fabric& fabric) {
  if (fields.size() < 2 || fields.size() > 7)
    lines.fail("a row has 2 to 7 fields: source destination pir por t_on t_off t_period");
  const auto value = [&](std::size_t index, double most, bool whole, const char* what) {
    const auto number = index < fields.size() ? parse_real(fields[index]) : -1;
    if (!number || !(*number <= most) || (whole && *number != std::floor(*number)) ||
        (index < 2 && *number < 0))
      lines.fail("{} is not {} from 0 to {}", quote(fields[index]), what, most);
    return *number >= 0 ? number : std::nullopt;
  };
  const auto node = [&](std::size_t index) {
    return Node{static_cast<std::uint32_t>(*value(index, fabric.nodes() - 1, true, "a node"))};
  };
  const auto cycle = [&](std::size_t index, std::uint64_t otherwise) {
    const auto given = value(index, Workload::kMaxCycles, true, "a cycle");
    return given ? static_cast<std::uint64_t>(*given) : otherwise;
  };
  RateFlow flow{node(0), node(1), value(2, 1, false, "a rate"), value(3, 1, false, "a rate")};
  flow.on = cycle(4, 0);
  flow.off = cycle(5, TrafficSource::kNever);
  if (cycle(6, 0) > 0) flow.period = cycle(6, 0);
  if (flow.off <= flow.on || (flow.period <= flow.off && flow.period != TrafficSource::kNever))
    lines.fail("the times must increase: t_on < t_off < t_period");
  return flow;
}

std::vector<RateFlow> read_noxim(std::unique_ptr<ByteStream> bytes, const Fabric& fabric) {
  LineStream lines(std::move(bytes));
  std::vector<RateFlow> flows;
  while (const char* line = lines.next()) {
    const auto fields = noxim_fields(line);
    const bool is_title = flows.empty() && !fields.empty() && !parse_real(fields[0]);
    if (fields.empty() || is_title) continue;
    if (flows.size() == kMostFlows) lines.fail("that is over the limit of {} rows", kMostFlows);
    flows.push_back(read_flow(lines, fields, fabric));
  }
  if (flows.empty())
    throw InputError("{}: the table has no row; give lines of source destination pir",
                     lines.name());
  return flows;
}

// Both text formats can be numbers between spaces. Rates are fractions, and sizes are not.
TraceFormat format_of_text(const ByteStream& bytes) {
  std::vector<std::string_view> lines = split_lines(bytes.start());
  if (bytes.start().size() == ByteStream::kStartBytes) lines.pop_back();
  bool has_rows = false;
  for (std::string_view line : lines) {
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    if (line.starts_with('%')) return TraceFormat::noxim;
    const auto fields = noxim_fields(line);
    if (fields.empty()) continue;
    if (!parse_real(fields[0])) {
      const std::string words = canonical_name(line);
      if (words.find("size") != std::string::npos || words.find("flits") != std::string::npos ||
          words.find("bytes") != std::string::npos || has_rows)
        return TraceFormat::csv;
      continue;
    }
    const auto third = fields.size() > 2 ? parse_real(fields[2]) : 0;
    const auto fourth = fields.size() > 3 ? parse_real(fields[3]) : 0;
    if (fields.size() == 1 || !parse_real(fields[1])) continue;
    if (!third || !fourth || *third > 1 || *fourth > 1) return TraceFormat::csv;
    if (*fourth < 1 || (*third != 0 && *third != 1)) return TraceFormat::noxim;
    has_rows = true;
  }
  if (!has_rows) return TraceFormat::csv;
  throw InputError(
      "{}: the rows could be packets or Noxim's rates; give --trace-format csv or noxim",
      bytes.name());
}

TraceFormat format_of(const ByteStream& bytes, const Workload& workload) {
  const std::string_view start = bytes.start();
  if (start.starts_with(kNetraceMagic) || workload.trace_format == TraceFormat::netrace) {
    if (workload.trace_format.value_or(TraceFormat::netrace) == TraceFormat::netrace)
      return TraceFormat::netrace;
    throw InputError("{}: this is a Netrace trace; leave --trace-format out", bytes.name());
  }
  if (start.find('\0') != std::string_view::npos)
    throw InputError("{}: the file is UTF-16 or binary; save it as UTF-8 text", bytes.name());
  const std::size_t first_return = start.find('\r');
  if (first_return + 1 < start.size() && first_return != std::string_view::npos &&
      start.find('\n') == std::string_view::npos)
    throw InputError("{}: the lines end in CR alone; save the file with LF or CRLF", bytes.name());
  return workload.trace_format ? *workload.trace_format : format_of_text(bytes);
}

class TraceFile final : public Trace {
 public:
  TraceFile(std::filesystem::path path, bool regular) : path_(std::move(path)), regular_(regular) {}

  std::unique_ptr<TrafficSource> open(const Fabric& fabric,
                                      const Workload& workload) const override {
    auto bytes = std::make_unique<ByteStream>(path_);
    const TraceFormat format = format_of(*bytes, workload);
    if (format == TraceFormat::noxim)
      return make_rate_table(fabric, workload, read_noxim(std::move(bytes), fabric));
    return make_replay(fabric, workload,
                       format == TraceFormat::csv
                           ? make_csv_reader(std::move(bytes), fabric)
                           : std::make_unique<NetraceReader>(std::move(bytes), fabric));
  }

  std::filesystem::path path() const override { return path_; }
  bool can_reopen() const override { return regular_; }

  // A pipe cannot be looked into, so it may have rates.
  bool has_rates(const Workload& workload) const override {
    if (!regular_) return workload.trace_format.value_or(TraceFormat::noxim) == TraceFormat::noxim;
    return format_of(ByteStream(path_), workload) == TraceFormat::noxim;
  }

 private:
  std::filesystem::path path_;
  bool regular_;
};

}  // namespace

std::shared_ptr<const Trace> trace_file(const std::filesystem::path& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (error) throw InputError("{}: cannot read it: {}", path.string(), error.message());
  if (std::filesystem::is_directory(status))
    throw InputError("{}: this is a folder; name a file", path.string());
  return std::make_shared<TraceFile>(path, std::filesystem::is_regular_file(status));
}

}  // namespace weft::detail
