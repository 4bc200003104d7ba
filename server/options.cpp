#include "server/options.hpp"

#include <fmt/core.h>

#include <limits>

#include "cli/command_line.hpp"
#include "cubes/text.hpp"

namespace hosting {
namespace {

using tickwire::UsageError;

constexpr std::size_t longest_name_bytes = 64;

std::string checked_name(const std::string& typed) {
  std::string name = cubes::clean_text(typed, typed.size());
  if (!cubes::is_utf8(typed) || name.empty() || name.size() > longest_name_bytes) {
    throw UsageError{fmt::format("--name takes 1 to {} bytes of UTF-8 text", longest_name_bytes)};
  }
  return name;
}

}  // namespace

std::optional<Settings> read_options(int argc, char** argv) {
  Settings settings;
  cubes::Settings& game = settings.game;
  int port = tickwire::default_port;
  std::string bind = "all";
  std::string mode = "coop";

  cli::CommandLine line{"tickwire-server", "Runs a game with no window, until Ctrl-C."};
  line.integer("--port", port, 0, std::numeric_limits<std::uint16_t>::max(),
               "The UDP port; 0 picks one");
  line.text("--bind", "ADDR", bind, "The one address to listen on, such as 127.0.0.1");
  line.text("--name", "TEXT", game.name, "The server's name, which players see");
  line.integer("--max-players", settings.network.max_players, 1, tickwire::player_limit,
               fmt::format("Further players are refused; at most {}", tickwire::player_limit));
  line.choice("--mode", mode, {"coop", "sandbox"},
              "A mission against enemies, or free play with none");
  line.integer(
      "--size", game.size, cubes::min_size, cubes::max_size,
      fmt::format("A land's side in tiles, from {} to {}", cubes::min_size, cubes::max_size));
  line.seed("--seed", game.seed, "Decides the lands and their enemies");
  line.footer("The log goes to standard output. Friends need the UDP port open in the firewall.");
  if (!line.parse(argc, argv)) return std::nullopt;

  game.name = checked_name(game.name);
  game.mode = mode == "coop" ? cubes::Mode::coop : cubes::Mode::sandbox;
  settings.network.bind = tickwire::parse_bind_address(bind, static_cast<std::uint16_t>(port));
  if (line.given("--port") && settings.network.bind.port != port) {
    throw UsageError{fmt::format("--bind names port {}, but --port is {}; give one of them",
                                 settings.network.bind.port, port)};
  }
  return settings;
}

}  // namespace hosting
