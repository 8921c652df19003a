#include "yosys/smt_model.hpp"

#include <fmt/core.h>

#include <weft/base/error.hpp>

#include "base/text.hpp"

namespace weft::detail {
namespace {

// These stand for the number of a step, and of the next, until a term is put in its step.
constexpr char kThisStep = '\1';
constexpr char kNextStep = '\2';

// The symbol or the parenthesized term at the start of `text`, which loses it.
std::string_view take_term(std::string_view& text) {
  text = trim(text);
  std::size_t end = 0;
  bool quoted = false;
  for (int depth = 0; end < text.size() && (quoted || depth > 0 || text[end] != ' '); ++end) {
    quoted = quoted != (text[end] == '|');
    if (!quoted) depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0;
  }
  const std::string_view term = text.substr(0, end);
  text.remove_prefix(end);
  return term;
}

// Turns each `(|name| state)` into a constant.
std::string with_constants(std::string_view term) {
  std::string text;
  for (std::size_t open = term.find("(|"); open != std::string_view::npos; open = term.find("(|")) {
    const std::size_t bar = term.find('|', open + 2);
    text += fmt::format("{}{}@{}|", term.substr(0, open), term.substr(open + 1, bar - open - 1),
                        term.substr(bar).starts_with("| state)") ? kThisStep : kNextStep);
    term.remove_prefix(term.find(')', bar) + 1);
  }
  return text.append(term);
}

}  // namespace

std::string SmtModel::Signal::at(std::uint32_t step) const {
  std::string text;
  for (const char letter : term) {
    if (letter != kThisStep && letter != kNextStep) {
      text += letter;
    } else {
      text += std::to_string(letter == kThisStep ? step : step + 1);
    }
  }
  return text;
}

SmtModel::SmtModel(std::string_view text, const std::string& top) : top_(top) {
  std::string form;
  std::string label;
  std::string next_label;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("; yosys-smt2-assert ") || line.starts_with("; yosys-smt2-cover "))
      next_label = words(line).back();
    if (line.starts_with(';')) continue;
    if (line.starts_with("(de")) {
      add(form, label);
      form.clear();
      label = next_label;
    }
    form.append(line.substr(0, line.find(" ; "))) += ' ';
  }
  add(form, label);
  if (transition_.term.empty()) throw ToolError("yosys wrote no model of {}; check the tool", top);
}

void SmtModel::add(std::string_view form, const std::string& label) {
  form = trim(form);
  if (!form.starts_with("(define-fun ") && !form.starts_with("(declare-fun ")) return;
  form = form.substr(1, form.size() - 2);
  take_term(form);
  const std::string_view symbol = take_term(form);
  take_term(form);
  const std::string_view sort = take_term(form);
  const std::string body = with_constants(trim(form));
  const std::string_view kind = symbol.substr(1 + top_.size(), symbol.size() - 2 - top_.size());
  const std::string constant = fmt::format("|{}{}@{}|", top_, kind, kThisStep);

  if (kind == "_t") {
    transition_.term = fmt::format("(assert {})\n", body);
  } else if (kind.starts_with("_n ")) {
    const auto parts = words(sort, " )");
    if (kind.find('$') == std::string_view::npos) {
      wires_.push_back({std::string(kind.substr(3)), body,
                        static_cast<std::uint32_t>(parse_unsigned(parts.back()).value_or(1))});
    }
  } else {
    declarations_.term += fmt::format("(declare-const {} {})\n", constant, sort);
    if (!body.empty()) declarations_.term += fmt::format("(assert (= {} {}))\n", constant, body);
    if (kind.starts_with("_a ")) assertions_.push_back({label, constant});
    if (kind.starts_with("_c ")) covers_.push_back({label, constant});
  }
}

std::string SmtModel::unroll(std::uint32_t last) const {
  std::string text = declarations_.at(0);
  for (std::uint32_t step = 1; step <= last; ++step)
    text += declarations_.at(step) + transition_.at(step - 1);
  return text;
}

std::string SmtModel::whole(char kind, std::uint32_t step) const {
  return fmt::format("|{}_{}@{}|", top_, kind, step);
}

}  // namespace weft::detail
