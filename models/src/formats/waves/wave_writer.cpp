#include "formats/waves/wave_writer.hpp"

#include <fmt/core.h>

#include <map>
#include <weft/base/error.hpp>

#include "base/text.hpp"
#include "formats/waves/wave_layout.hpp"

namespace weft::detail {
namespace {

constexpr std::uint64_t kPeriod = 10;
enum OwnSignal : std::size_t { kClock, kCycle, kMismatch, kOwnSignals };

// Five printable characters, which is longer than any identifier of an InternalTrace.
std::string code(std::size_t signal) {
  std::string text;
  for (int digit = 0; digit < 5; ++digit, signal /= 26)
    text += static_cast<char>('a' + signal % 26);
  return text;
}

std::string variable(std::size_t signal, std::string_view name, std::uint32_t width) {
  return fmt::format("$var wire {} {} {}{} $end\n", width, code(signal), name,
                     width > 1 ? fmt::format(" [{}:0]", width - 1) : "");
}

std::string change(std::size_t signal, std::string_view value, std::uint32_t width) {
  return width > 1 ? fmt::format("b{} {}\n", value, code(signal))
                   : fmt::format("{}{}\n", value, code(signal));
}

std::string scope(std::string_view name, std::string_view body) {
  return fmt::format("$scope module {} $end\n{}$upscope $end\n", name, body);
}

const std::filesystem::path& checked_path(const WaveOptions& options) {
  options.check();
  return options.path;
}

}  // namespace

WaveWriter::WaveWriter(Fabric fabric, WaveOptions options, std::vector<std::string> views,
                       InternalTrace* internals)
    : fabric_(std::move(fabric)),
      options_(std::move(options)),
      views_(std::move(views)),
      internals_(internals),
      signals_(wave_signals(fabric_)),
      samplers_(views_.size(), WaveSampler(fabric_, signals_)),
      values_(views_.size() * signals_.size()),
      file_(checked_path(options_)) {
  if (canonical_name(options_.path.extension().string()) == ".fst") {
    converter_.emplace(std::vector<std::string>{"vcd2fst", "--vcdname=-",
                                                "--fstname=" + file_.scratch_path().string()},
                       "gtkwave");
  }
  declare();
}

void WaveWriter::declare() {
  write("$version weft $end\n$timescale 1ns $end\n");
  write(scope("weft", variable(kClock, "clock", 1) + variable(kCycle, "cycle", 64) +
                          variable(kMismatch, "mismatch", 1)));
  for (std::size_t view = 0; view < views_.size(); ++view) {
    std::map<std::string, std::string> scopes;
    for (std::size_t index = 0; index < signals_.size(); ++index) {
      scopes[signals_[index].scope] += variable(kOwnSignals + view * signals_.size() + index,
                                                signals_[index].name, signals_[index].width);
    }
    std::string body;
    for (const auto& [name, variables] : scopes) body += scope(name, variables);
    write(scope(views_[view], body));
  }
  if (internals_ != nullptr) write(scope("rtl_internals", internals_->declarations()));
  write("$enddefinitions $end\n");
}

void WaveWriter::record(Cycle cycle, std::span<const Snapshot* const> snapshots, bool mismatch) {
  if (raw(cycle) >= options_.first_cycle) {
    std::string text = fmt::format("#{}\n", raw(cycle) * kPeriod) + change(kClock, "1", 1) +
                       change(kCycle, fmt::format("{:b}", raw(cycle)), 64) +
                       change(kMismatch, mismatch ? "1" : "0", 1);
    for (std::size_t index = 0; index < values_.size(); ++index) {
      const std::size_t view = index / signals_.size();
      const std::size_t signal = index % signals_.size();
      std::string value = samplers_[view].value(signal, *snapshots[view]);
      if (value == values_[index]) continue;
      text += change(kOwnSignals + index, value, signals_[signal].width);
      values_[index] = std::move(value);
    }
    if (internals_ != nullptr) text += internals_->changes(true);
    text += fmt::format("#{}\n", raw(cycle) * kPeriod + kPeriod / 2) + change(kClock, "0", 1);
    if (internals_ != nullptr) text += internals_->changes(false);
    write(text);
    ++recorded_;
    ends_in_mismatch_ = mismatch;
  }
  for (std::size_t view = 0; view < views_.size(); ++view)
    samplers_[view].advance(*snapshots[view]);
}

std::string WaveWriter::finish() {
  if (recorded_ == 0)
    return fmt::format("No waves were written, since the run ended before cycle {}.",
                       options_.first_cycle);
  const std::uint64_t end = options_.first_cycle + recorded_;
  write(fmt::format("#{}\n", end * kPeriod));
  if (converter_) {
    const Process::Result result = converter_->wait();
    if (!result.succeeded)
      throw InputError("{}: vcd2fst failed; check the disk, or write a .vcd\n{}",
                       options_.path.string(), result.output);
  }
  file_.commit();
  constexpr std::uint64_t kCyclesInView = 12;
  const std::uint64_t start =
      ends_in_mismatch_ ? end - std::min(recorded_, kCyclesInView) : options_.first_cycle;
  write_wave_layout(options_.path, views_, signals_, start * kPeriod);
  return fmt::format("Waves of cycles {} to {}: {}", options_.first_cycle, end - 1,
                     shell_line({"gtkwave", layout_path_for(options_.path)}));
}

void WaveWriter::write(std::string_view text) {
  converter_ ? converter_->write(text) : file_.write(text);
}

}  // namespace weft::detail
