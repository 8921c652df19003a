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
  declare();
}

void WaveWriter::declare() {
  file_.write("$version weft $end\n$timescale 1ns $end\n");
  file_.write(scope("weft", variable(kClock, "clock", 1) + variable(kCycle, "cycle", 64) +
                                variable(kMismatch, "mismatch", 1)));
  for (std::size_t view = 0; view < views_.size(); ++view) {
    std::map<std::string, std::string> scopes;
    for (std::size_t index = 0; index < signals_.size(); ++index) {
      scopes[signals_[index].scope] += variable(kOwnSignals + view * signals_.size() + index,
                                                signals_[index].name, signals_[index].width);
    }
    std::string body;
    for (const auto& [name, variables] : scopes) body += scope(name, variables);
    file_.write(scope(views_[view], body));
  }
  if (internals_ != nullptr) file_.write(scope("rtl_internals", internals_->declarations()));
  file_.write("$enddefinitions $end\n");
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
    file_.write(text);
    first_recorded_ = first_recorded_.value_or(raw(cycle));
    last_recorded_ = raw(cycle);
    ends_in_mismatch_ = mismatch;
  }
  for (std::size_t view = 0; view < views_.size(); ++view)
    samplers_[view].advance(*snapshots[view]);
}

std::string WaveWriter::finish() {
  if (!first_recorded_) {
    return fmt::format(
        "No waves were written, since the run ended before cycle {}, or was idle from there to "
        "cycle {}.",
        options_.first_cycle, options_.first_cycle + options_.cycles - 1);
  }
  const std::uint64_t end = last_recorded_ + 1;
  file_.write(fmt::format("#{}\n", end * kPeriod));
  file_.complete();
  constexpr std::uint64_t kCyclesInView = 12;
  const std::uint64_t start =
      ends_in_mismatch_ ? end - std::min(end - *first_recorded_, kCyclesInView) : *first_recorded_;
  WaveLayout layout(options_.path, views_, signals_, start * kPeriod);
  file_.commit();
  layout.commit();
  return fmt::format("{}Waves of cycles {} to {}: {}", layout.note(), *first_recorded_,
                     last_recorded_, shell_line({"gtkwave", layout.file_to_open()}));
}

}  // namespace weft::detail
