#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// One flat module from Yosys's `write_smt2 -wires`, as SMT-LIB terms for each step in time.
///
/// Yosys defines each signal as a function of the state. z3 expands such definitions again at each
/// use, and then needs minutes for what takes a second when each signal of each step is a constant.
class SmtModel {
 public:
  /// Something with a value in each step.
  struct Signal {
    std::string name;
    std::string term;
    std::uint32_t width = 1;

    std::string at(std::uint32_t step) const;
  };

  SmtModel(std::string_view text, const std::string& top);

  /// Declares steps 0 to `last`, each following from the one before. Step 0 is any state at all.
  std::string unroll(std::uint32_t last) const;

  const std::vector<Signal>& assertions() const { return assertions_; }
  const std::vector<Signal>& covers() const { return covers_; }
  const std::vector<Signal>& wires() const { return wires_; }

  std::string all_assertions(std::uint32_t step) const { return whole('a', step); }
  std::string all_assumptions(std::uint32_t step) const { return whole('u', step); }
  /// That the registers which have initial values have them in step 0.
  std::string initial_values() const { return whole('i', 0); }

 private:
  std::string whole(char kind, std::uint32_t step) const;
  void add(std::string_view form, const std::string& label);

  std::string top_;
  Signal declarations_;
  Signal transition_;
  std::vector<Signal> assertions_;
  std::vector<Signal> covers_;
  std::vector<Signal> wires_;
};

}  // namespace weft::detail
