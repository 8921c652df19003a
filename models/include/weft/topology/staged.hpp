#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>
#include <weft/base/ids.hpp>
#include <weft/topology/permutation.hpp>

namespace weft {

/// How a 2x2 switch joins its inputs to its outputs. A broadcast copies the input that it names to
/// both outputs.
enum class SwitchState : std::uint8_t { straight, exchange, upper_broadcast, lower_broadcast };

/// The name of the state, as reports print it.
std::string_view to_string(SwitchState state);

/// The input (0 upper, 1 lower) that a switch in this state joins to `output`.
constexpr std::uint32_t selected_input(SwitchState state, std::uint32_t output) {
  return raw(state) < 2 ? output ^ raw(state) : raw(state) & 1U;
}

/// A state for each switch, column by column.
using Settings = std::vector<SwitchState>;

/// What a packet carries to set the switches on its way: a bit for each stage, at the stage's
/// number.
using Tag = std::uint64_t;

/// Columns of 2x2 switches. A family is only its wiring and its tag rule.
///
/// Column 0 is at the inputs. In a column, position 2s is the upper port of switch s and 2s + 1 the
/// lower. A *line* is the textbook's label for a position, and a *stage* its label for a column.
class StagedNetwork {
 public:
  /// One column of switches, and the wires that lead to it.
  struct Stage {
    std::uint32_t number = 0;    ///< also the bit of a tag that the stage reads
    Permutation wiring;          ///< of lines, before the switches; empty for none
    std::uint32_t pair_bit = 0;  ///< a switch joins two lines that differ in this bit
  };

  /// The destination tag of a pair: stage i leaves by the lower output when bit i is 1.
  using TagRule = std::function<Tag(Node source, Node destination)>;

  /// How many paths join an input to an output.
  enum class Paths {
    unique,         ///< one for each pair
    rearrangeable,  ///< wired as a Beneš network
    several,        ///< at least one for each pair
    incomplete,     ///< some pair has none
  };

  /// The most columns, so that a Tag holds a bit for each.
  static constexpr std::uint32_t kMaxStages = 63;

  /// `stage(c)` describes column c. It is asked once for each, so that only one table is alive.
  StagedNetwork(std::uint32_t ports, std::uint32_t columns,
                const std::function<Stage(std::uint32_t column)>& stage,
                const Permutation& output_wiring = {});

  /// Says what paths the wiring has, and how to find the tag of a pair.
  void set_tag_rule(Paths paths, TagRule rule);

  /// The number of inputs, which is also that of outputs.
  std::uint32_t ports() const { return ports_; }
  /// The bits of a port's number.
  std::uint32_t address_bits() const;
  /// The number of stages.
  std::uint32_t columns() const { return static_cast<std::uint32_t>(numbers_.size()); }
  /// Half of the ports.
  std::uint32_t switches_in_column() const { return ports_ / 2; }
  /// The switches of all columns.
  std::size_t switches() const { return std::size_t{columns()} * switches_in_column(); }
  /// The place in Settings of the switch that has this position.
  std::size_t switch_index(std::uint32_t column, std::uint32_t position) const {
    return std::size_t{column} * switches_in_column() + position / 2;
  }

  /// The textbook's label for a column.
  std::uint32_t stage_number(std::uint32_t column) const { return numbers_[column]; }
  /// The reverse. Throws an InputError if no stage has that number.
  std::uint32_t column_of_stage(std::uint64_t number) const;
  /// The textbook's label for a position.
  std::uint32_t line(std::uint32_t column, std::uint32_t position) const;

  /// The links of rank 0 leave the inputs, and those of rank c + 1 leave column c. Entry p is where
  /// the link from position p arrives: a position of column `rank`, or after the last an output.
  const Permutation& links(std::uint32_t rank) const { return links_[rank]; }

  /// As `set_tag_rule` gave it.
  Paths paths() const { return paths_; }
  /// The tag that leads from this input to that output.
  Tag destination_tag(Node source, Node destination) const {
    return tag_rule_(source, destination);
  }

  /// The stages that a tag may broadcast in: those after which the path to an output is unique.
  Tag broadcast_stages() const;

 private:
  std::uint32_t ports_;
  std::vector<std::uint32_t> numbers_;
  std::vector<std::uint32_t> pair_bits_;
  std::vector<Permutation> links_;
  Paths paths_ = Paths::incomplete;
  TagRule tag_rule_;
};

}  // namespace weft
