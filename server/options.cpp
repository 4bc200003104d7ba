#include "server/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <string>
#include <utility>

#include "cli/command_line.hpp"
#include "tickwire/credentials.hpp"
#include "world/shared/text.hpp"

namespace hosting {
namespace {

using tickwire::parse_bind_address;
using tickwire::UsageError;

constexpr std::size_t max_server_name_bytes = 64;
constexpr std::size_t max_motd_lines = 5;
constexpr int max_spectator_delay_seconds = 300;
constexpr int max_bots = 255;

std::string checked_name(const std::string& typed) {
  std::string name = cubes::clean_text(typed);
  if (!cubes::is_utf8(typed) || name.empty() || name.size() > max_server_name_bytes) {
    throw UsageError{fmt::format("expected 1 to {} bytes of UTF-8 text", max_server_name_bytes)};
  }
  return name;
}

std::vector<std::string> checked_motd(const std::string& typed) {
  std::vector<std::string> lines;
  for (const std::string& line : cubes::split_lines(typed)) {
    for (std::string& part : cubes::wrap_text(line, cubes::max_line_bytes)) {
      lines.push_back(std::move(part));
    }
  }
  if (!cubes::is_utf8(typed) || lines.size() > max_motd_lines) {
    throw UsageError{fmt::format("expected at most {} lines of {} bytes of UTF-8 text",
                                 max_motd_lines, cubes::max_line_bytes)};
  }
  return lines;
}

// Reading a pipe a second time would give nothing, or block the game.
bool is_pipe_or_device(const std::filesystem::path& file) {
  std::error_code ignored;
  return is_other(file, ignored);
}

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code ignored;
  const std::filesystem::path full = weakly_canonical(absolute(one, ignored), ignored);
  return !full.empty() && full == weakly_canonical(absolute(other, ignored), ignored);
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
  /// `current` is set when the server is already running.
  explicit OptionReader(const DedicatedServerOptions* current = nullptr) : current_{current} {
    options_.settings.key_file = default_key_file();
    add_network_options();
    add_game_options();
    add_hosting_options();
    add_spectator_options();
    add_security_options();
    line_.footer(
        "The log goes to standard output. Type commands on standard input; 'help' lists them.\n"
        "Open the UDP port in the firewall so that other players can join.");
  }

  std::optional<DedicatedServerOptions> read(int argc, char** argv) {
    if (!read_flags(argc, argv)) return std::nullopt;
    options_.arguments = {argv, static_cast<std::size_t>(argc)};
    if (options_.config) {
      read_config(*options_.config);
      read_flags(argc, argv);
      list_overridden_keys();
    }
    check_output_files();
    check_limits();

    HostSettings& settings = options_.settings;
    settings.game.mode = cubes::find_mode(mode_).value();
    settings.network.bind.port = static_cast<std::uint16_t>(port_);
    settings.network.spectator_delay = std::chrono::seconds{spectator_delay_seconds_};
    if (record_) settings.network.record_file = record_->string();
    if (options_.password_file) settings.network.password = read_password(*options_.password_file);
    if (was_given("--mode")) settings.overrides.mode = settings.game.mode;
    if (was_given("--size")) settings.overrides.size = settings.game.size;
    if (was_given("--seed")) settings.overrides.seed = settings.game.seed;

    const cubes::MatchSettings& match = settings.game.match;
    if (was_given("--teams")) settings.overrides.teams = match.teams;
    if (was_given("--score-limit")) settings.overrides.score_limit = match.score_limit;
    if (was_given("--time-limit")) settings.overrides.time_limit_seconds = match.time_limit_seconds;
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
    line_.integer("--threads", network.threads, 1, tickwire::thread_limit,
                  fmt::format("Threads that serve clients when there are over 100, up to {}",
                              tickwire::thread_limit));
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
    line_.integer("--bots", options_.settings.bots, 0, max_bots,
                  "Bots that the server runs itself; they count towards --max-players");
  }

  void add_hosting_options() {
    line_.custom("--config", "FILE", "Read options from this TOML file; flags override it",
                 [this](const std::string& typed) { options_.config = checked_path(typed); });
    line_.custom(
        "--save", "FILE",
        "Save the lands, players, bans and admins to this file, and resume from it",
        [this](const std::string& typed) { options_.settings.save = checked_path(typed); });
    line_.custom("--http", "ADDR:PORT", "Serve /healthz, /status and /metrics on this address",
                 [this](const std::string& typed) { options_.http = checked_http(typed); });
    line_.custom(
        "--log-file", "FILE", "Also append the log to this file; SIGUSR1 reopens it",
        [this](const std::string& typed) { options_.settings.log_file = checked_path(typed); });
    line_.custom(
        "--motd", "TEXT", "The message of the day, which players see when they join",
        [this](const std::string& typed) { options_.settings.motd = checked_motd(typed); });
  }

  void add_spectator_options() {
    line_.integer("--max-spectators", options_.settings.network.max_spectators, 0,
                  tickwire::player_limit - 1,
                  "How many spectators may watch; they see the whole world");
    line_.integer("--spectator-delay", spectator_delay_seconds_, 0, max_spectator_delay_seconds,
                  fmt::format("How many seconds spectators are behind the game, up to {}",
                              max_spectator_delay_seconds));
    line_.custom("--record", "FILE", "Record a replay in this file; an earlier one is renamed",
                 [this](const std::string& typed) { record_ = checked_path(typed); });
  }

  void add_security_options() {
    HostSettings& settings = options_.settings;
    line_.custom(
        "--password-file", "FILE", "Require players to give the password in this file",
        [this](const std::string& typed) { options_.password_file = checked_path(typed); });
    line_.custom(
        "--key-file", "FILE",
        "The server's key, made if missing; by default, server-key in your config folder",
        [&](const std::string& typed) { settings.key_file = {checked_path(typed), true}; });
    line_.flag("--require-encryption", settings.network.require_encryption,
               "Refuse old clients, whose protocol 1 is not encrypted");
    line_.repeated(
        "--admin", "KEY", typed_admins_,
        "Make a player an admin, by the key that tickwire-admin prints; can be repeated");
  }

  // The error does not quote the text, which may be a secret key that was pasted by mistake.
  void add_typed_admins() {
    std::vector<cubes::PlayerKey>& admins = options_.settings.admins;
    for (const std::string& typed : std::exchange(typed_admins_, {})) {
      const std::optional<cubes::PlayerKey> key = cubes::parse_key(typed);
      if (!key) {
        throw UsageError{
            "--admin: expected the 64 digits that 'tickwire-admin --print-key' prints"};
      }
      if (std::ranges::count(admins, *key) == 0) admins.push_back(*key);
    }
    if (admins.size() > cubes::max_admins) {
      throw UsageError{fmt::format("--admin: expected at most {} keys", cubes::max_admins)};
    }
  }

  [[nodiscard]] std::string read_password(const std::filesystem::path& file) const {
    if (current_ == nullptr || !is_pipe_or_device(file)) return tickwire::read_password_file(file);
    if (file == current_->password_file) return current_->settings.network.password;
    throw UsageError{fmt::format("{} is not a regular file", file.string())};
  }

  void check_output_files() const {
    const HostSettings& settings = options_.settings;
    std::vector others{settings.save, std::optional{settings.key_file.path}, options_.config,
                       options_.password_file};
    for (const auto& [what, file] : {std::pair{"log", settings.log_file}, {"replay", record_}}) {
      for (const auto& other : others) {
        if (!file || !other || !is_same_file(*file, *other)) continue;
        throw UsageError{fmt::format("the {0} would damage {1}; give the {0} a file of its own",
                                     what, other->string())};
      }
      others.push_back(file);
    }
  }

  void check_limits() const {
    const HostSettings& settings = options_.settings;
    const int players = settings.network.max_players;
    if (players + settings.network.max_spectators > tickwire::player_limit) {
      throw UsageError{
          fmt::format("max-players ({}) and max-spectators ({}) may add up to at most {}", players,
                      settings.network.max_spectators, tickwire::player_limit)};
    }
    if (settings.bots > players) {
      throw UsageError{
          fmt::format("{} bots do not fit in max-players, which is {}", settings.bots, players)};
    }
  }

  void list_overridden_keys() {
    for (const auto& [option, origin] : origins_) {
      if (option != "--admin" && line_.given(option)) {
        options_.overridden_keys.push_back(option.substr(2));
      }
    }
  }

  bool read_flags(int argc, char** argv) {
    if (!line_.parse(argc, argv)) return false;
    resolve_port(line_.given("--port"), "");
    add_typed_admins();
    return true;
  }

  void read_config(const std::filesystem::path& file) {
    if (current_ != nullptr && is_pipe_or_device(file)) {
      throw UsageError{fmt::format("{} is not a regular file", file.string())};
    }
    options_.config_entries = read_config_file(file);
    for (const auto& [option, value, origin] : options_.config_entries) {
      origins_[option] = origin;
      try {
        line_.assign(option, value);
        add_typed_admins();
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

  const DedicatedServerOptions* current_;
  DedicatedServerOptions options_;
  int port_ = tickwire::default_port;
  std::optional<int> port_in_bind_;
  int spectator_delay_seconds_ = 0;
  std::optional<std::filesystem::path> record_;
  std::string mode_ = "coop";
  std::vector<std::string> typed_admins_;
  /// "FILE:LINE" for each option that the config file sets.
  std::map<std::string, std::string> origins_;
  cli::CommandLine line_{"tickwire-server", "Runs a dedicated game server until Ctrl-C."};
};

}  // namespace

std::optional<DedicatedServerOptions> read_options(int argc, char** argv) {
  return OptionReader{}.read(argc, argv);
}

DedicatedServerOptions reread_options(const DedicatedServerOptions& current) {
  if (!current.config && !current.password_file) {
    throw UsageError{"the server was started with no --config or --password-file"};
  }
  const std::span<char*> arguments = current.arguments;
  return OptionReader{&current}.read(static_cast<int>(arguments.size()), arguments.data()).value();
}

}  // namespace hosting
