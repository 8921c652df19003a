#include "base/table/lines.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t kLongestLine = 1U << 24;

}  // namespace

void LineEnds::append(std::string_view piece, std::string& text) {
  while (!piece.empty()) {
    if (std::exchange(after_return_, false) && piece.front() == '\n') piece.remove_prefix(1);
    const std::size_t end = piece.find('\r');
    text += piece.substr(0, end);
    if (end == std::string_view::npos) return;
    text += '\n';
    after_return_ = true;
    piece.remove_prefix(end + 1);
  }
}

Lines::Lines(std::string name, std::string_view text)
    : name_(std::move(name)), refill_([](std::string& /*text*/) { return false; }) {
  LineEnds().append(text, text_);
}

std::string Lines::place(std::uint64_t line) const {
  return name_.empty() ? fmt::format("line {}", line) : fmt::format("{}:{}", name_, line);
}

std::size_t Lines::read_more() {
  text_.erase(0, std::exchange(next_, 0));
  while (true) {
    const std::size_t known = text_.size();
    if (!refill_(text_)) {
      if (text_.empty()) return std::string::npos;
      text_ += '\n';
    }
    if (const std::size_t end = text_.find('\n', known); end != std::string::npos) return end;
    if (text_.size() > kLongestLine) {
      throw InputError("{}: the line is over the limit of 16 MiB; give one row a line",
                       place(number_ + 1));
    }
  }
}

}  // namespace weft::detail
