#include "server/console/console.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include "net/base/user_text.hpp"
#include "server/console/arguments.hpp"
#include "server/console/reports.hpp"
#include "world/shared/text.hpp"

namespace hosting {

using cubes::clean_text;
using tickwire::parse_integer;
using tickwire::UsageError;

struct Console::Command {
  std::string_view name;
  /// Arguments in square brackets are optional.
  std::string_view arguments;
  std::string_view description;
  std::string (Console::*run)(const std::string& args);

  [[nodiscard]] std::string usage() const {
    return clean_text(fmt::format("{} {}", name, arguments));
  }
  [[nodiscard]] bool accepts(const std::string& args) const {
    return arguments.starts_with('[') || arguments.empty() == args.empty();
  }
};

std::span<const Console::Command> Console::commands() {
  static constexpr auto all = std::to_array<Command>({
      {"status", "", "show the game's settings, uptime and traffic", &Console::status},
      {"players", "", "list the players and spectators", &Console::players},
      {"say", "TEXT", "show a banner to every player", &Console::say},
      {"kick", "NAME[: REASON]", "disconnect a player or a spectator, who may rejoin",
       &Console::kick},
      {"ban", "NAME|ADDRESS[/BITS] [for TIME][: REASON]",
       "ban a player's key and address, an address or a subnet", &Console::ban},
      {"bans", "", "list the bans", &Console::bans},
      {"unban", "NAME|ADDRESS[/BITS]", "remove a ban", &Console::unban},
      {"mute", "NAME [for TIME][: REASON]", "refuse a player's chat; TIME is like 90s, 10m or 2h",
       &Console::mute},
      {"mutes", "", "list the muted players", &Console::mutes},
      {"unmute", "NAME", "let a player chat again", &Console::unmute},
      {"forget", "NAME", "delete a saved player, and free the name", &Console::forget},
      {"reset-scores", "[NAME]", "zero one player's score, or everyone's", &Console::reset_scores},
      {"admin", "NAME|KEY", "let a player use these commands, after /admin", &Console::add_admin},
      {"admins", "", "list the admins", &Console::admins},
      {"unadmin", "NAME|KEY", "remove an admin", &Console::remove_admin},
      {"reload", "", "apply the config's name, password, limit, admins and motd", &Console::reload},
      {"restart", "[MODE] [SETTING N]...", "start a new game; a new seed replaces the lands",
       &Console::restart},
      {"save", "", "save now", &Console::save},
      {"stop", "[REASON]", "notify the players, save and exit", &Console::stop},
      {"help", "[COMMAND]", "show this list", &Console::help},
  });
  return all;
}

Console::Console(cubes::CubeRules& rules, Callbacks callbacks)
    : rules_{rules}, admin_{rules}, callbacks_{std::move(callbacks)} {}

cubes::CommandResult Console::execute(std::string_view line) {
  const auto failure = [](std::string text) { return cubes::CommandResult{std::move(text), true}; };
  if (line.size() > cubes::max_command_bytes || !cubes::is_utf8(line)) {
    return failure(
        fmt::format("a command must be at most {} bytes of UTF-8", cubes::max_command_bytes));
  }
  const auto [typed, args] = split_once(" ", clean_text(line));
  const std::string name = cubes::name_key(typed);
  if (name.empty() && args.empty()) return {};

  const auto command = std::ranges::find(commands(), name, &Command::name);
  if (command == commands().end()) {
    return failure(fmt::format("unknown command '{}'; try help", typed));
  }
  if (!command->accepts(args)) return failure("usage: " + command->usage());
  try {
    return {(this->*command->run)(args)};
  } catch (const UsageError& error) {
    if (command->arguments.empty()) return failure(error.what());
    return failure(fmt::format("{} (usage: {})", error.what(), command->usage()));
  }
}

void Console::run_remote_command() {
  const std::optional<cubes::RemoteCommand> command = admin_.take_command();
  if (!command) return;
  callbacks_.log(fmt::format("[admin] {}: {}", command->sender, clean_text(command->text)));

  reply_to_ = command->client;
  const cubes::CommandResult result = execute(command->text);
  // The first line gives the outcome. The rest may list thousands of players.
  if (!result.text.empty()) callbacks_.log(result.text.substr(0, result.text.find('\n')));
  if (std::exchange(reply_to_, std::nullopt)) admin_.reply(command->client, result);
}

std::string Console::status(const std::string& /*args*/) {
  return describe_status(callbacks_.game_stats());
}

std::string Console::players(const std::string& /*args*/) {
  return describe_players(callbacks_.game_stats());
}

std::string Console::say(const std::string& args) {
  return admin_.say(args);
}

std::string Console::reload(const std::string& /*args*/) {
  if (!callbacks_.reload) throw UsageError{"a game that is hosted from the menu has no config"};
  try {
    return callbacks_.reload();
  } catch (const UsageError& error) {
    throw UsageError{fmt::format("not reloaded, and nothing changed: {}", error.what())};
  }
}

std::string Console::restart(const std::string& args) {
  std::optional<cubes::Mode> mode;
  std::optional<std::uint64_t> seed;
  cubes::MatchSettings match = rules_.settings().match;
  std::istringstream words{cubes::name_key(args)};
  for (std::string word; words >> word;) {
    if (!mode && cubes::find_mode(word)) {
      mode = cubes::find_mode(word);
    } else if (const cubes::MatchOption* option = cubes::find_match_option(word)) {
      words >> word;
      option->set(match, word);
    } else if (!seed && word == "seed") {
      // A seed needs the word "seed". A bare number might be meant as a delay, and reading it as a
      // seed would replace the lands.
      words >> word;
      seed = parse_integer<std::uint64_t>(word);
      if (!seed) throw UsageError{fmt::format("expected a number after 'seed', not '{}'", word)};
    } else {
      throw UsageError{
          fmt::format("expected one mode ({}), or seed, teams, score-limit or time-limit with a "
                      "number, not '{}'",
                      fmt::join(cubes::mode_names(), ", "), word)};
    }
  }

  admin_.restart(mode, seed, match);
  return fmt::format("restarted in {} with seed {}", describe_mode(rules_.settings()),
                     rules_.settings().seed);
}

std::string Console::save(const std::string& /*args*/) {
  if (!callbacks_.save) throw UsageError{"this server does not save; start it with --save FILE"};

  // Save logs the result once the write has finished. An admin's client gets it then too.
  callbacks_.save([this, client = std::exchange(reply_to_, std::nullopt)](const auto& failure) {
    if (!client) return;
    admin_.reply(*client, {failure ? "cannot save: " + *failure : "saved", failure.has_value()});
  });
  return "";
}

std::string Console::stop(const std::string& args) {
  callbacks_.stop(clean_text(args, cubes::max_line_bytes));
  return reply_to_ ? "the server is stopping" : "";
}

std::string Console::help(const std::string& args) {
  const std::string topic = cubes::name_key(args);
  const bool known = std::ranges::count(commands(), topic, &Command::name) > 0;

  std::string text = "commands (NAME can also be a number from 'players' or 'bans', such as [7]):";
  for (const Command& command : commands()) {
    if (known && command.name != topic) continue;
    text += fmt::format("\n  {:<31} - {}", command.usage(), command.description);
  }
  return text;
}

}  // namespace hosting
