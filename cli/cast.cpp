#include <fmt/format.h>

#include <weft/commands/cast.hpp>

#include "answers.hpp"
#include "base/text.hpp"
#include "formats/text/pairs_text.hpp"

namespace weft::cli {
namespace {

// The place of the option's value among `names`.
template <typename Enum>
std::optional<Enum> choice(const Arguments& arguments, const char* option,
                           const std::vector<std::string>& names) {
  const auto given = arguments.text(option);
  if (!given) return std::nullopt;
  const auto found = std::find(names.begin(), names.end(), canonical_name(*given));
  if (found == names.end())
    throw OptionError(option,
                      fmt::format("{} is not a choice; {}", quote(*given), suggest(*given, names)));
  return static_cast<Enum>(found - names.begin());
}

template <typename Enum>
std::vector<std::string> names_up_to(Enum last) {
  std::vector<std::string> names;
  for (int value = 0; value <= raw(last); ++value)
    names.emplace_back(to_string(static_cast<Enum>(value)));
  return names;
}

CastRequest read_request(const Arguments& arguments, const Topology& topology) {
  CastRequest request;
  request.source =
      parse_argument("--from", arguments.text("from").value_or("0"),
                     [&](std::string_view text) { return parse_node(topology, trim(text)); });
  for (const std::string& list : arguments.all("to")) {
    if (canonical_name(list) == "all") {
      request.destinations.clear();
      break;
    }
    const std::vector<Node> nodes = parse_argument(
        "--to", list, [&](std::string_view text) { return parse_nodes(topology, text); },
        ListOf::nodes);
    if (nodes.empty())
      throw OptionError("to",
                        "the list is empty; name terminals as in 0,3,14, or leave the option out");
    request.destinations.insert(request.destinations.end(), nodes.begin(), nodes.end());
  }
  request.model = choice<CastModel>(arguments, "model", names_up_to(CastModel::all_port));
  request.algorithm =
      choice<CastAlgorithm>(arguments, "algorithm", names_up_to(CastAlgorithm::exact))
          .value_or(request.algorithm);
  request.goal =
      choice<CastGoal>(arguments, "minimize", {"steps", "traffic"}).value_or(request.goal);
  const std::string order = arguments.text("order").value_or("");
  for (const std::string_view word : words(order, ", ")) {
    const std::string name = canonical_name(word);
    const std::size_t letter =
        name.size() == 1 ? std::string_view("xyz").find(name) : std::string::npos;
    const auto index = letter != std::string::npos
                           ? letter
                           : parse_unsigned(name.substr(name.starts_with("cube-") ? 5 : 0));
    if (!index || *index >= 64)
      throw OptionError("order", quote(word) + " is not a dimension; write them as in 1,0 or y,x");
    request.order.push_back(*index);
  }
  return request;
}

std::vector<Flag> transfer_flags() {
  return {{"bits", "L", "Give the transfer times of a message of this length", "Transfer time"},
          {"bandwidth", "B", "Bits in a unit of time [--width, so that times are cycles]",
           "Transfer time"},
          {"header-bits", "H", "What a cut-through router waits for [--width]", "Transfer time"},
          {"probe-bits", "H", "What sets up a circuit [--width]", "Transfer time"},
          {"flight", "TIME", "Along each link [0]", "Transfer time"},
          {"send-overhead", "TIME", "At the source [0]", "Transfer time"},
          {"receive-overhead", "TIME", "At the destination [0]", "Transfer time"}};
}

std::optional<Transfer> read_transfer(const Arguments& arguments, std::uint32_t width) {
  if (const auto bits = arguments.number("bits")) {
    return Transfer{*bits,
                    arguments.real("bandwidth").value_or(width),
                    width,
                    arguments.number("header-bits").value_or(width),
                    arguments.number("probe-bits").value_or(width),
                    arguments.real("flight").value_or(0),
                    arguments.real("send-overhead").value_or(0),
                    arguments.real("receive-overhead").value_or(0)};
  }
  for (const Flag& flag : transfer_flags()) {
    if (arguments.has(flag.name))
      throw OptionError(flag.name, "a transfer time needs the message's length; add --bits L");
  }
  return std::nullopt;
}

int run(const Arguments& arguments) {
  // A description has an option of this name too, for collectives.
  Arguments shared = arguments;
  shared.flags.erase("algorithm");
  const Description description = shared.description();
  const CastOptions options{read_request(arguments, description.shaped_topology()),
                            read_transfer(arguments, description.hardware.width),
                            arguments.text("svg").value_or(""), arguments.text("dot").value_or("")};
  print_answer(arguments, run_cast(description, options));
  return kDone;
}

}  // namespace

Command cast_command() {
  std::vector<Flag> hardware = hardware_flags();
  const auto relevant = words("format nvswitch width concentration failed-links failed-routers");
  std::erase_if(hardware, [&](const Flag& flag) {
    return std::find(relevant.begin(), relevant.end(), flag.name) == relevant.end();
  });
  return {"cast",
          "Schedule a broadcast or a multicast, and work out transfer times",
          "FABRIC",
          1,
          "  weft cast hypercube:4 --from 0\n  weft cast mesh:4x4 --from 5 --to 0,3,14 --minimize "
          "traffic --svg tree.svg\n"
          "  weft cast torus:8x8 --from 0 --to 36 --bits 4096",
          std::vector<Flag>{
              {"from", "N", "The source [0]"},
              {"to", "N,N,...", "The destinations, or @FILE [all]"},
              {"minimize", "steps|traffic", "What to make least; the other breaks ties [steps]"},
              {"model", "one-direction|all-port",
               "Whether all sends of a step go one way [one-direction on grids]"},
              {"algorithm", "NAME",
               "dimension-order, greedy, spanning-tree, flooding or exact [the best of them]"},
              {"order", "D,D,...", "Use dimension order, with the dimensions in this order"},
              {"svg", "FILE", "Draw the tree"},
              {"dot", "FILE", "Write the tree for Graphviz"}} +
              transfer_flags() + hardware,
          run};
}

}  // namespace weft::cli
