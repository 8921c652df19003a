#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <iostream>
#include <weft/base/file_guard.hpp>
#include <weft/commands/version.hpp>

#include "base/partial_files.hpp"
#include "base/text.hpp"
#include "command.hpp"

namespace weft::cli {
namespace {

void declare(CLI::App& app, Command& command) {
  CLI::App& parser = *app.add_subcommand(command.name, command.summary);
  parser.footer("Examples:\n" + command.examples);
  // Operands are taken as they come, since the parser would split one that has brackets.
  parser.allow_extras();
  parser.get_formatter()->column_width(36);
  parser.description(
      fmt::format("{}\n\nweft {} {} [OPTIONS]", command.summary, command.name, command.operands));
  command.flags.push_back({"json", "", "Print one JSON object"});
  for (const Flag& flag : command.flags) {
    const std::string names =
        (flag.letter != 0 ? fmt::format("-{},--", flag.letter) : "--") + flag.name;
    CLI::Option* const option =
        flag.value_name.empty() ? parser.add_flag(names, flag.help)
                                : parser.add_option(names, flag.help)->type_name(flag.value_name);
    option->group(flag.group)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

// `key=value`, unless a file has that name.
bool is_override(const std::string& word) {
  const auto key_end = std::find_if(word.begin(), word.end(), [](unsigned char letter) {
    return std::isalnum(letter) == 0 && letter != '_';
  });
  std::error_code error;
  return key_end != word.begin() && key_end != word.end() && *key_end == '=' &&
         std::isdigit(static_cast<unsigned char>(word[0])) == 0 &&
         !std::filesystem::exists(word, error);
}

Arguments collect(const CLI::App& parser, const Command& command) {
  Arguments arguments;
  for (const std::string& operand : parser.remaining()) {
    if (operand.starts_with('-')) {
      const std::string name = operand.substr(0, operand.find('='));
      std::vector<std::string> known = names_of(command.flags);
      for (std::string& flag : known) flag.insert(0, "--");
      throw InputError("{} is not an option of 'weft {}'; {}", quote(name), command.name,
                       suggest(name, known));
    }
    (is_override(operand) ? arguments.overrides : arguments.operands).push_back(operand);
  }
  if (!arguments.overrides.empty() && find_named(command.flags, "format") == nullptr) {
    throw InputError("{}: 'weft {}' takes no key=value settings; leave it out",
                     quote(arguments.overrides[0]), command.name);
  }
  if (arguments.operands.size() > command.max_operands) {
    throw InputError("{} is one argument too many; write weft {} {} [OPTIONS]",
                     quote(arguments.operands[command.max_operands]), command.name,
                     command.operands);
  }
  for (const Flag& flag : command.flags) {
    const CLI::Option& option = *parser.get_option("--" + flag.name);
    if (option.count() > 0) arguments.flags[flag.name] = option.results();
  }
  return arguments;
}

int run_guarded(const Command& command, const Arguments& arguments) {
  FileGuard guard;
  for (const Flag& flag : command.flags) {
    if (flag.value_name != "FILE") continue;
    if (const auto path = arguments.text(flag.name)) guard.expect_output(flag.name, *path);
  }
  if (guard.takes_standard_output()) {
    if (arguments.json())
      throw OptionError("json", "a file goes to standard output too; give that file a name");
    std::cout.rdbuf(std::cerr.rdbuf());
  }
  const int status = command.run(arguments);
  if (!std::cout.flush()) throw InputError("cannot write to standard output; check the disk");
  return status;
}

int run(int count, char** words) {
  std::vector<Command> commands{info_command(),  route_command(), perm_command(), load_command(),
                                embed_command(), check_command(), cast_command(), sim_command(),
                                sweep_command(), cosim_command(), rtl_command(),  synth_command(),
                                prove_command()};
  CLI::App app(
      "One description of an interconnection network, as a fast simulator, a SystemC model and "
      "RTL.",
      "weft");
  app.set_version_flag("--version", fmt::format("weft {}", version()));
  app.footer(fmt::format(
      "FABRIC is a description file, a preset or a shorthand.\nPresets: {}\nShorthands: {}",
      fmt::join(preset_names(), " "), fmt::join(topology_examples(), " ")));
  app.require_subcommand(0, 1);
  for (Command& command : commands) declare(app, command);
  if (count > 1 && words[1][0] != '-' && find_named(commands, words[1]) == nullptr) {
    throw InputError("{} is not a command; {}", quote(words[1]),
                     suggest(words[1], names_of(commands)));
  }
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadInput;
  }
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    Arguments arguments = collect(*app.get_subcommand(command.name), command);
    arguments.typed.assign(words, words + count);
    return run_guarded(command, arguments);
  }
  std::cerr << app.help();
  return kBadInput;
}

}  // namespace
}  // namespace weft::cli

int main(int count, char** words) {
  weft::detail::remove_partial_files_on_signals();
  setenv("SC_COPYRIGHT_MESSAGE", "DISABLE", 0);
  try {
    return weft::cli::run(count, words);
  } catch (const std::bad_alloc&) {
    std::cerr << "weft: out of memory; use a smaller network, or fewer or shallower buffers\n";
  } catch (const std::exception& error) {
    std::cerr << "weft: " << error.what() << '\n';
  }
  return weft::cli::kBadInput;
}
