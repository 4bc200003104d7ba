#include "client/bots/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/encryption.hpp"
#include "net/base/user_text.hpp"
#include "tickwire/credentials.hpp"
#include "tickwire/server_types.hpp"
#include "world/bots/behaviours.hpp"
#include "world/shared/text.hpp"

namespace bots {
namespace {

// The server truncates names to far less than this, but the whole name must fit in a Hello first.
constexpr std::size_t max_name_option_bytes = 1000;
constexpr int full_bots_among_light = 4;

void check_greeting(const std::string& text) {
  if (!cubes::is_utf8(text) || text.size() > cubes::max_line_bytes ||
      cubes::clean_text(text, cubes::max_line_bytes).empty()) {
    throw tickwire::UsageError{fmt::format(
        "--say takes a non-blank line of UTF-8, of at most {} bytes", cubes::max_line_bytes)};
  }
}

void check_spectator_options(const cli::CommandLine& line, int protocol) {
  if (protocol == 1) throw tickwire::UsageError{"--protocol 1 has no spectators"};
  for (const char* option : {"--behaviour", "--say"}) {
    if (!line.given(option)) continue;
    throw tickwire::UsageError{fmt::format("spectators only watch, so leave out {}", option)};
  }
}

// At least half of the bots are light, however few there are.
int count_light_bots(const tickwire::BotOptions& run, int protocol) {
  if (protocol == 1)
    throw tickwire::UsageError{"--light needs encryption, so leave out --protocol"};
  if (run.client.spectate)
    throw tickwire::UsageError{"light bots see nothing, so leave out --spectate"};
  return run.count - std::min(full_bots_among_light, run.count / 2);
}

tickwire::Encryption choose_encryption(int protocol, bool required, bool has_server_key) {
  if (protocol != 1)
    return required ? tickwire::Encryption::required : tickwire::Encryption::preferred;
  if (required || has_server_key) {
    throw tickwire::UsageError{fmt::format("--protocol 1 has no encryption, so leave out {}",
                                           required ? "--require-encryption" : "--server-key")};
  }
  return tickwire::Encryption::off;
}

}  // namespace

std::optional<BotProgramOptions> read_options(int argc, char** argv) {
  BotProgramOptions options;
  std::string server = fmt::format("127.0.0.1:{}", tickwire::default_port);
  std::string password_file;
  std::string link;
  double seconds = 0;
  int protocol = 2;
  bool require_encryption = false;
  bool light = false;
  options.run.behaviour = behaviours.front().name;

  cli::CommandLine line{"tickwire-bots",
                        "Connects bots to a real server, and reports what they measure."};
  line.text("--connect", "HOST[:PORT]", server, "The server to join");
  line.integer("--count", options.run.count, 1, tickwire::player_limit, "The number of bots");
  declare_seconds(line, seconds, "How long to play; until Ctrl-C if left out");
  line.text("--behaviour", "B", options.run.behaviour, "What the bots do; see below");
  line.flag("--light", light,
            "Load the server cheaply: all but a few bots have no prediction or view. They walk "
            "if the behaviour needs a view");
  line.flag("--spectate", options.run.client.spectate,
            "Watch instead of playing; the server needs --max-spectators");
  line.text("--name", "TEXT", options.name,
            "The bot's name, or a prefix for several. Named bots use your key; others are guests");
  line.text("--say", "TEXT", options.greeting, "A chat line that each bot sends after joining");
  line.flag("--quiet", options.quiet, "Send no chat, except the line of --say");
  line.text("--password-file", "FILE", password_file, "Read the server's password from FILE");
  cli::declare_server_key(line, options.run.client.server_key);
  line.flag("--require-encryption", require_encryption, "Refuse a server that has no encryption");
  declare_protocol(line, protocol);
  line.text("--link", "LINK", link, "Add a simulated link to the real network, for each bot");
  line.seed("--seed", options.run.seed, "Random seed for the bots and the simulated link");
  options.report.declare(line);
  line.footer(lab_help() + "\nExample: tickwire-bots --count 8 --behaviour crowd --seconds 30");
  if (!line.parse(argc, argv)) return std::nullopt;

  options.report.validate({password_file});
  if (options.name.size() > max_name_option_bytes) {
    throw tickwire::UsageError{fmt::format("--name takes at most {} bytes", max_name_option_bytes)};
  }
  if (options.quiet && tickwire::ascii_lowercase(options.run.behaviour) == "chatter") {
    throw tickwire::UsageError{"a chatter bot does nothing but chat, so leave out --quiet"};
  }
  if (light) options.run.light = count_light_bots(options.run, protocol);
  if (options.run.client.spectate) {
    check_spectator_options(line, protocol);
    options.run.behaviour.clear();
  }
  if (line.given("--say")) check_greeting(options.greeting);
  if (line.given("--password-file")) {
    options.run.client.password = tickwire::read_password_file(password_file);
  }
  options.run.client.encryption =
      choose_encryption(protocol, require_encryption, line.given("--server-key"));
  options.use_key = line.given("--name");
  options.server = tickwire::parse_host(server);
  options.run.client.link.up = options.run.client.link.down = tickwire::parse_link(link);
  if (line.given("--seconds")) options.run.length = to_duration(seconds);
  options.run.expectations = options.report.expectations();
  return options;
}

}  // namespace bots
