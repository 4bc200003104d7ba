#include "client/session/connection.hpp"

#include "client/session/chat_log.hpp"
#include "net/platform/sleep.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

using namespace std::chrono_literals;

// Client::wait would hold the lock while it sleeps, so the thread polls instead.
constexpr auto poll_interval = 2ms;
constexpr std::size_t max_reason_bytes = 600;

// A DNS lookup cannot be interrupted, so its thread is detached and cancelling never waits for it.
std::future<std::vector<tickwire::Address>> resolve_async(const tickwire::HostAndPort& server) {
  std::packaged_task task{[server] { return tickwire::resolve(server); }};
  auto addresses = task.get_future();
  std::thread{std::move(task)}.detach();
  return addresses;
}

ConnectionResult result_of(const GameClient& client) {
  const tickwire::Ending& ending = client.ending();
  const bool left = ending.reason == tickwire::Ending::Reason::left;
  return {.reason = left ? "" : cubes::clean_text(ending.text, max_reason_bytes),
          .cause = ending.reason,
          .security = client.security(),
          .had_partner = client.seats() > 1};
}

tickwire::ClientOptions client_options(const JoinOptions& join,
                                       std::vector<tickwire::Address> addresses) {
  return {.server = std::move(addresses),
          .password = join.server.password,
          .key = join.key,
          .link = {join.link, join.link},
          .encryption = join.server.require_encryption ? tickwire::Encryption::required
                                                       : tickwire::Encryption::preferred,
          .server_key = join.server.fingerprint,
          .allow_unencrypted_password = join.server.allow_unencrypted_password,
          .spectate = join.server.spectate};
}

}  // namespace

void Connection::Shared::update() {
  // Discard the second seat's input while it is empty, or a player who joins later would perform
  // every earlier key press.
  if (client->seats() < 2) latches[1].take_input({});
  client->update([&](int seat) {
    const cubes::Player player = client->player(seat);
    return trenches.at(seat).adjust(latches.at(seat).take_input(player.facing), player);
  });

  while (const auto message = client->receive()) {
    // A spectator's roster comes from the players' details instead.
    if (!client->spectating()) {
      roster.apply(*message);
      roster_changed = true;
    }
    lines.insert(lines.end(), message->lines.begin(), message->lines.end());
    while (lines.size() > ChatLog::max_lines) lines.pop_front();
  }
}

Connection::Connection(JoinOptions join_options)
    : join_options_{std::move(join_options)},
      addresses_{resolve_async(join_options_.server.host)},
      thread_{[this] { run(); }} {}

Connection::~Connection() {
  leave();
  thread_.join();
}

void Connection::run() {
  while (!result()) {
    poll();
    tickwire::sleep_until(std::chrono::steady_clock::now() + poll_interval);
  }
}

void Connection::poll() {
  const std::scoped_lock lock{mutex_};
  if (result_) return;

  try {
    advance();
  } catch (const std::exception& error) {
    result_ = ConnectionResult{cubes::clean_text(error.what(), max_reason_bytes)};
  }
}

void Connection::advance() {
  if (!shared_.client) {
    if (addresses_.wait_for(0s) != std::future_status::ready) return;
    shared_.client.emplace(client_options(join_options_, addresses_.get()), join_options_.player);
  }

  shared_.update();
  GameClient& client = *shared_.client;
  std::optional<cubes::Hello>& partner = join_options_.partner;
  if (partner && client.seats() > 0 && client.add_partner(*partner)) partner.reset();
  if (client.state() == tickwire::ClientState::ended) result_ = result_of(client);
}

void Connection::leave() {
  const std::scoped_lock lock{mutex_};
  if (result_) return;

  if (shared_.client) {
    shared_.client->leave();
  } else {
    result_ = ConnectionResult{.cause = tickwire::Ending::Reason::left};
  }
}

std::optional<ConnectionResult> Connection::result() {
  const std::scoped_lock lock{mutex_};
  return result_;
}

}  // namespace client
