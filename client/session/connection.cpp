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

ConnectionResult result_of(const tickwire::Ending& ending) {
  using enum tickwire::Ending::Reason;
  if (ending.reason == left) return {};
  return {.reason = cubes::clean_text(ending.text, max_reason_bytes),
          .wants_password = ending.reason == needs_password || ending.reason == wrong_password ||
                            ending.reason == too_many_guesses};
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
    roster.apply(*message);
    roster_changed = true;
    lines.insert(lines.end(), message->lines.begin(), message->lines.end());
    while (lines.size() > ChatLog::max_lines) lines.pop_front();
  }
}

Connection::Connection(JoinOptions join_options)
    : join_options_{std::move(join_options)},
      addresses_{resolve_async(join_options_.server)},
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
    shared_.client.emplace(
        tickwire::ClientOptions{.server = addresses_.get(),
                                .password = join_options_.password,
                                .key = join_options_.key,
                                .link = {join_options_.link, join_options_.link}},
        cubes::Hello{join_options_.name});
  }

  shared_.update();
  const GameClient& client = *shared_.client;
  if (client.state() == tickwire::ClientState::ended) result_ = result_of(client.ending());
}

void Connection::leave() {
  const std::scoped_lock lock{mutex_};
  if (result_) return;

  if (shared_.client) {
    shared_.client->leave();
  } else {
    result_ = ConnectionResult{};
  }
}

std::optional<ConnectionResult> Connection::result() {
  const std::scoped_lock lock{mutex_};
  return result_;
}

}  // namespace client
