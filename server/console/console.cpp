#include "server/console/console.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include "cli/line_reader.hpp"
#include "net/base/user_text.hpp"
#include "server/console/reports.hpp"
#include "world/shared/text.hpp"

namespace hosting {
namespace {

using cubes::clean_text;
using tickwire::parse_integer;
using tickwire::UsageError;

std::pair<std::string, std::string> split_at(std::string_view separator, std::string_view text) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return {clean_text(text), ""};
  return {clean_text(text.substr(0, at)), clean_text(text.substr(at + separator.size()))};
}

// Splitting at ": " is safe, because names contain no colon and addresses contain no space.
std::pair<std::string, std::string> target_and_reason(const std::string& text) {
  return split_at(": ", text + " ");
}

// Names contain no brackets, so a name cannot be mistaken for a [NUMBER] or an [ADDRESS].
std::optional<std::uint16_t> bracketed_number(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  return parse_integer<std::uint16_t>(text.substr(1, text.size() - 2));
}

std::optional<tickwire::Address> parse_ip(const std::string& text) {
  // Rejects words such as "all", which are valid only as bind addresses.
  if (text.find_first_of(".:") == std::string::npos) return std::nullopt;
  try {
    const tickwire::Address address{.ip = tickwire::parse_bind_address(text).ip};
    return address == tickwire::Address{} ? std::nullopt : std::optional{address};
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

}  // namespace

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
      {"players", "", "list the players", &Console::players},
      {"say", "TEXT", "send a notice to every player", &Console::say},
      {"kick", "NAME[: REASON]", "disconnect a player, who may rejoin", &Console::kick},
      {"ban", "NAME|ADDRESS[: REASON]", "ban a player's key and address, or an address",
       &Console::ban},
      {"bans", "", "list the bans", &Console::bans},
      {"unban", "NAME|ADDRESS", "remove a ban", &Console::unban},
      {"forget", "NAME", "delete a saved player, and free the name", &Console::forget},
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

std::string Console::execute(std::string_view line) {
  if (line.size() > cli::LineReader::max_length_bytes || !cubes::is_utf8(line)) {
    return fmt::format("a command must be at most {} bytes of UTF-8",
                       cli::LineReader::max_length_bytes);
  }
  const auto [typed, args] = split_at(" ", clean_text(line));
  const std::string name = cubes::name_key(typed);
  if (name.empty() && args.empty()) return "";

  const auto command = std::ranges::find(commands(), name, &Command::name);
  if (command == commands().end()) return fmt::format("unknown command '{}'; try help", typed);
  if (!command->accepts(args)) return "usage: " + command->usage();
  try {
    return (this->*command->run)(args);
  } catch (const UsageError& error) {
    return fmt::format("{} (usage: {})", error.what(), command->usage());
  }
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

std::string Console::kick(const std::string& args) {
  const auto [target, reason] = target_and_reason(args);
  return "kicked " + admin_.kick(resolve_name(target), reason);
}

std::string Console::ban(const std::string& args) {
  const auto [target, reason] = target_and_reason(args);
  cubes::Ban ban;
  try {
    ban = admin_.identify(resolve_name(target));
  } catch (const UsageError&) {
    ban.address = parse_ip(target);
    if (!ban.address) throw;
  }
  ban.reason = clean_text(reason, cubes::max_line_bytes);

  const std::size_t kicked = admin_.ban(ban).size();
  return fmt::format(
      "banned {}; {} kicked{}", describe_ban(ban), kicked,
      callbacks_.save ? "" : "; without --save, the ban lasts only until the server stops");
}

std::string Console::bans(const std::string& /*args*/) {
  return describe_bans(admin_.bans());
}

std::string Console::unban(const std::string& args) {
  if (const auto number = bracketed_number(args)) {
    return "unbanned " + describe_ban(admin_.unban_number(*number));
  }

  const cubes::Ban filter{.name = args, .address = parse_ip(args)};
  std::vector<std::string> removed;
  for (const cubes::Ban& ban : admin_.unban(filter)) removed.push_back(describe_ban(ban));
  return fmt::format("unbanned {}", fmt::join(removed, "; "));
}

std::string Console::forget(const std::string& args) {
  return "forgot " + admin_.forget(resolve_name(args));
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
  if (!callbacks_.save) return "this server does not save; start it with --save FILE";
  // Save logs the result once the write has finished.
  callbacks_.save();
  return "";
}

std::string Console::stop(const std::string& args) {
  callbacks_.stop(clean_text(args, cubes::max_line_bytes));
  return "";
}

std::string Console::help(const std::string& args) {
  const std::string topic = cubes::name_key(args);
  const bool known = std::ranges::count(commands(), topic, &Command::name) > 0;

  std::string text = "commands (NAME can also be a number from 'players' or 'bans', such as [7]):";
  for (const Command& command : commands()) {
    if (known && command.name != topic) continue;
    text += fmt::format("\n  {:<33}{}", command.usage(), command.description);
  }
  return text;
}

std::string Console::resolve_name(const std::string& typed) const {
  const auto number = bracketed_number(typed);
  if (!number) return typed;

  std::string name = rules_.name_of(tickwire::EntityId{*number});
  if (name.empty()) throw UsageError{fmt::format("no player has the number {}", typed)};
  return name;
}

}  // namespace hosting
