#include "server/options.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>
#include <string>
#include <utility>

#include "cli/command_line.hpp"
#include "server/config_file.hpp"
#include "tickwire/credentials.hpp"
#include "world/shared/text.hpp"

namespace hosting {
namespace {

using tickwire::parse_bind_address;
using tickwire::UsageError;

constexpr std::size_t max_server_name_bytes = 64;

std::string checked_name(const std::string& typed) {
  std::string name = cubes::clean_text(typed);
  if (!cubes::is_utf8(typed) || name.empty() || name.size() > max_server_name_bytes) {
    throw UsageError{fmt::format("expected 1 to {} bytes of UTF-8 text", max_server_name_bytes)};
  }
  return name;
}

// Rejects an empty path, so that an unset shell variable cannot turn off the password or the save.
std::filesystem::path checked_path(const std::string& typed) {
  if (typed.empty()) throw UsageError{"expected a file name"};
  return typed;
}

bool has_port(const std::string& address) {
  return parse_bind_address(address, 1) == parse_bind_address(address, 2);
}

tickwire::Address checked_http(const std::string& typed) {
  if (typed.find(':') == std::string::npos || !has_port(typed)) {
    throw UsageError{"expected an address and a port, such as 127.0.0.1:9777"};
  }
  return parse_bind_address(typed);
}

class OptionReader {
 public:
  OptionReader() {
    add_network_options();
    add_game_options();
    add_hosting_options();
    line_.footer(
        "The log goes to standard output. Type commands on standard input; 'help' lists them.\n"
        "Open the UDP port in the firewall so that other players can join.");
  }

  std::optional<DedicatedServerOptions> read(int argc, char** argv) {
    if (!read_flags(argc, argv)) return std::nullopt;
    if (config_) {
      read_config(*config_);
      read_flags(argc, argv);
    }

    HostSettings& settings = options_.settings;
    settings.game.mode = cubes::find_mode(mode_).value();
    settings.network.bind.port = static_cast<std::uint16_t>(port_);
    if (password_file_) settings.network.password = tickwire::read_password_file(*password_file_);
    if (was_given("--mode")) options_.overrides.mode = settings.game.mode;
    if (was_given("--size")) options_.overrides.size = settings.game.size;
    if (was_given("--seed")) options_.overrides.seed = settings.game.seed;
    return options_;
  }

 private:
  void add_network_options() {
    tickwire::ServerOptions& network = options_.settings.network;
    line_.integer("--port", port_, 0, std::numeric_limits<std::uint16_t>::max(),
                  "The UDP port to listen on; 0 picks a free one");
    line_.custom("--bind", "ADDR=all", "Listen on this address only, such as 127.0.0.1",
                 [&](const std::string& typed) {
                   network.bind = parse_bind_address(typed);
                   if (has_port(typed)) port_in_bind_ = network.bind.port;
                 });
    line_.integer("--max-players", network.max_players, 1, tickwire::player_limit,
                  fmt::format("The maximum number of players, up to {}", tickwire::player_limit));
  }

  void add_game_options() {
    cubes::GameSettings& game = options_.settings.game;
    line_.custom("--name", "TEXT=" + game.name, "The server's name, which players see",
                 [&](const std::string& typed) { game.name = checked_name(typed); });
    line_.choice("--mode", mode_, cubes::mode_names(), cubes::describe_modes());
    for (const cubes::MatchOption& option : cubes::match_options) {
      line_.custom(fmt::format("--{}", option.name), std::string{option.placeholder},
                   std::string{option.help},
                   [&](const std::string& typed) { option.set(game.match, typed); });
    }
    line_.integer("--size", game.size, cubes::min_size, cubes::max_size,
                  fmt::format("The side length of each land in tiles, from {} to {}",
                              cubes::min_size, cubes::max_size));
    line_.seed("--seed", game.seed, "The random seed that generates the lands and enemies");
  }

  void add_hosting_options() {
    line_.custom("--config", "FILE", "Read options from this TOML file; flags override it",
                 [this](const std::string& typed) { config_ = checked_path(typed); });
    line_.custom("--password-file", "FILE", "Require players to give the password in this file",
                 [this](const std::string& typed) { password_file_ = checked_path(typed); });
    line_.custom("--save", "FILE",
                 "Save the lands, players and bans to this file, and resume from it",
                 [this](const std::string& typed) { options_.save = checked_path(typed); });
    line_.custom("--http", "ADDR:PORT", "Serve /healthz, /status and /metrics on this address",
                 [this](const std::string& typed) { options_.http = checked_http(typed); });
  }

  bool read_flags(int argc, char** argv) {
    if (!line_.parse(argc, argv)) return false;
    resolve_port(line_.given("--port"), "");
    return true;
  }

  void read_config(const std::filesystem::path& file) {
    for (const auto& [option, value, origin] : read_config_file(file)) {
      origins_[option] = origin;
      try {
        line_.assign(option, value);
      } catch (const UsageError& error) {
        // The message starts with "--option". Drop the dashes to match the key in the file.
        throw UsageError{fmt::format("{}: {}", origin, std::string_view{error.what()}.substr(2))};
      }
    }
    if (port_in_bind_) resolve_port(origins_.contains("--port"), origins_.at("--bind") + ": ");
  }

  void resolve_port(bool port_given, const std::string& origin) {
    const int port = std::exchange(port_in_bind_, std::nullopt).value_or(port_);
    if (port_given && port != port_) {
      throw UsageError{fmt::format(
          "{}the bind address has port {}, but the port is {}; set only one", origin, port, port_)};
    }
    port_ = port;
  }

  [[nodiscard]] bool was_given(const std::string& option) const {
    return line_.given(option) || origins_.contains(option);
  }

  DedicatedServerOptions options_;
  int port_ = tickwire::default_port;
  std::optional<int> port_in_bind_;
  std::string mode_ = "coop";
  std::optional<std::filesystem::path> config_;
  std::optional<std::filesystem::path> password_file_;
  /// "FILE:LINE" for each option that the config file sets.
  std::map<std::string, std::string> origins_;
  cli::CommandLine line_{"tickwire-server", "Runs a dedicated game server until Ctrl-C."};
};

}  // namespace

std::optional<DedicatedServerOptions> read_options(int argc, char** argv) {
  return OptionReader{}.read(argc, argv);
}

}  // namespace hosting
