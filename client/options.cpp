#include "client/options.hpp"

#include <iostream>

#include "cli/command_line.hpp"
#include "cli/config_folder.hpp"
#include "cli/encryption.hpp"
#include "cli/link_help.hpp"
#include "tickwire/address.hpp"
#include "tickwire/credentials.hpp"

namespace client {

std::optional<LaunchOptions> read_options(int argc, char** argv) {
  LaunchOptions options;
  std::string link;
  std::string password_file;
  std::string replay_file;

  cli::CommandLine line{"tickwire-client", "Join, host, watch or replay a game of tickwire."};
  line.text("--connect", "HOST[:PORT]", options.connect, "Join this server and skip the menu");
  line.flag("--spectate", options.spectate, "Watch the game at --connect, with no player");
  line.text("--replay", "FILE", replay_file, "Play this replay and skip the menu");
  line.text("--name", "TEXT", options.name, "Your player name, which is saved for next time");
  line.text("--password-file", "FILE", password_file,
            "Read the password of the first game that you join or host from FILE");
  cli::declare_server_key(line, options.requirements.fingerprint);
  line.flag("--require-encryption", options.requirements.encryption,
            "Refuse a server that has no encryption, and such players when you host");
  line.text("--link", "LINK", link,
            "Simulate a bad network: lan, wifi, bad, awful, bursty, or tc netem syntax");
  if (const std::filesystem::path folder = cli::config_folder(); !folder.empty()) {
    line.footer("Your settings, keys and saves are kept in " + folder.string());
  }
  if (!line.parse(argc, argv)) return std::nullopt;

  if (options.spectate && !line.given("--connect")) {
    throw tickwire::UsageError{"--spectate needs --connect, to say which server to watch"};
  }
  if (line.given("--replay") && line.given("--connect")) {
    throw tickwire::UsageError{"--replay plays a file, so it cannot be used with --connect"};
  }
  if (line.given("--replay")) options.replay = std::make_unique<Playback>(replay_file);
  if (line.given("--password-file")) options.password = tickwire::read_password_file(password_file);
  if (line.given("--link")) options.link = tickwire::parse_link(link);
  cli::print_link_notes(std::cout, link_notes(options.link));
  // Resolve here, so that a script gets an exit code for a misspelt host instead of a window.
  if (line.given("--connect")) tickwire::resolve(tickwire::parse_host(options.connect));
  return options;
}

}  // namespace client
