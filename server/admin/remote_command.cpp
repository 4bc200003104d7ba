#include "server/admin/remote_command.hpp"

#include <fmt/format.h>

#include <chrono>
#include <iostream>

#include "cli/encryption.hpp"
#include "tickwire/client.hpp"
#include "world/shared/game.hpp"
#include "world/shared/text.hpp"

namespace admin {
namespace {

using Client = tickwire::Client<cubes::Cubes>;
using Clock = std::chrono::steady_clock;
using tickwire::ClientState;
using tickwire::Error;

constexpr std::chrono::seconds reply_timeout{60};
// Several times the list of players of the largest server.
constexpr std::size_t max_reply_bytes = 16 << 20;

struct Output {
  std::string text;
  bool failed = false;
};

void poll(Client& client) {
  client.wait();
  client.update([](int /*seat*/) { return cubes::Input{}; });
}

std::string describe_ending(const tickwire::Ending& ending) {
  if (ending.reason == tickwire::Ending::Reason::not_encrypted) {
    return "the server speaks only protocol 1, which has no remote administration; update it";
  }
  const bool needs_password = ending.reason == tickwire::Ending::Reason::needs_password;
  return cubes::clean_text(ending.text) + (needs_password ? "; pass --password-file" : "");
}

Output await_reply(Client& client) {
  Output output;
  for (auto deadline = Clock::now() + reply_timeout; Clock::now() < deadline;) {
    poll(client);
    while (const std::optional<cubes::Message> message = client.receive()) {
      if (!message->reply) continue;
      for (const std::string& line : message->reply->lines) output.text += line + '\n';
      if (output.text.size() > max_reply_bytes) throw Error{"the server's reply is too long"};

      output.failed = message->reply->failed;
      if (message->reply->last) return output;
      deadline = Clock::now() + reply_timeout;
    }
    if (client.state() == ClientState::ended) throw Error{describe_ending(client.ending())};
  }
  throw Error{
      fmt::format("no reply came for {} s; the command may have run", reply_timeout.count())};
}

}  // namespace

void run_remote_command(const Options& options, const tickwire::SecretKey& key) {
  tickwire::ClientOptions settings = options.client;
  settings.server = tickwire::resolve(options.server);
  settings.key = key;
  settings.without_player = true;

  Client client{settings};
  client.send({"/admin " + options.command});
  const Output output = await_reply(client);
  if (const auto warning = cli::security_warning(client.security().value())) {
    std::cerr << "tickwire-admin: " << *warning << '\n';
  }

  // Leave before printing, which blocks for as long as a pager is open.
  client.leave();
  while (client.state() != ClientState::ended) poll(client);

  if (output.failed) throw Error{cubes::clean_text(output.text)};
  std::cout << output.text;
}

}  // namespace admin
