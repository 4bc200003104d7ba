#include "client/options.hpp"

#include "cli/command_line.hpp"
#include "cli/config_folder.hpp"
#include "tickwire/address.hpp"

namespace client {

std::optional<LaunchOptions> read_options(int argc, char** argv) {
  LaunchOptions options;
  std::string link;

  cli::CommandLine line{"tickwire-client", "Join or host a game of tickwire."};
  line.text("--connect", "HOST[:PORT]", options.connect, "Join at once, without the menu");
  line.text("--name", "TEXT", options.name, "Your name, which is remembered");
  line.text("--link", "LINK", link,
            "Play through a simulated link: lan, wifi, bad, awful, bursty, or netem's words");
  if (const std::filesystem::path folder = cli::config_folder(); !folder.empty()) {
    line.footer("Your settings and key are kept in " + folder.string());
  }
  if (!line.parse(argc, argv)) return std::nullopt;

  if (line.given("--link")) options.link = tickwire::parse_link(link);
  // A script should learn of a misspelt host from the exit code, not from a window.
  if (line.given("--connect")) tickwire::resolve(tickwire::parse_host(options.connect));
  return options;
}

}  // namespace client
