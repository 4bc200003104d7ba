#include "server/admin/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "cli/command_line.hpp"
#include "cli/encryption.hpp"
#include "tickwire/credentials.hpp"
#include "world/shared/messages.hpp"
#include "world/shared/text.hpp"

namespace admin {
namespace {

using tickwire::UsageError;

std::string checked_command(const std::vector<std::string>& words) {
  const std::string command = fmt::to_string(fmt::join(words, " "));
  if (!cubes::is_utf8(command) || command.size() > cubes::max_command_bytes) {
    throw UsageError{
        fmt::format("a command must be at most {} bytes of UTF-8", cubes::max_command_bytes)};
  }
  std::string clean = cubes::clean_text(command);
  if (clean.empty()) throw UsageError{"expected a command, such as 'status' or 'help'; see --help"};
  return clean;
}

}  // namespace

std::optional<Options> read_options(int argc, char** argv) {
  Options options;
  std::string server = fmt::format("127.0.0.1:{}", tickwire::default_port);
  std::string password_file;
  std::vector<std::string> words;

  cli::CommandLine line{"tickwire-admin",
                        "Runs one console command on a server, and prints the reply."};
  line.text("--connect", "HOST[:PORT]", server, "The server");
  line.text("--password-file", "FILE", password_file, "Read the server's password from FILE");
  cli::declare_server_key(line, options.client.server_key);
  line.flag("--print-key", options.print_key,
            "Print your public key, for the host to pass to tickwire-server --admin");
  line.words(words);
  line.footer(
      "Put the command after the options. The command 'help' lists the others.\n"
      "The exit code is 1 if the server refuses you, or the command fails.\n\n"
      "Example: tickwire-admin --connect 192.168.1.5 kick Ann: too loud");
  if (!line.parse(argc, argv)) return std::nullopt;

  if (options.print_key) {
    if (!words.empty()) throw UsageError{"--print-key takes no command"};
    return options;
  }
  options.command = checked_command(words);
  options.server = tickwire::parse_host(server);
  if (line.given("--password-file")) {
    options.client.password = tickwire::read_password_file(password_file);
  }
  return options;
}

}  // namespace admin
