#include "client/session/connection.hpp"

#include "client/session/chat_log.hpp"
#include "net/platform/sleep.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

using namespace std::chrono_literals;

// Client::wait would hold the lock while it sleeps, so the thread polls instead.
constexpr auto poll_interval = 2ms;
constexpr std::size_t most_reason_bytes = 600;

// A look-up cannot be interrupted. Nobody joins its thread, so cancelling never waits for it.
std::future<std::vector<tickwire::Address>> look_up(const tickwire::HostAndPort& server) {
  std::packaged_task task{[server] { return tickwire::resolve(server); }};
  auto addresses = task.get_future();
  std::thread{std::move(task)}.detach();
  return addresses;
}

Outcome outcome_of(const tickwire::Ending& ending) {
  using enum tickwire::Ending::Reason;
  if (ending.reason == left) return {};
  return {.reason = cubes::clean_text(ending.text, most_reason_bytes),
          .wants_password = ending.reason == needs_password || ending.reason == wrong_password ||
                            ending.reason == too_many_guesses};
}

}  // namespace

void Connection::Shared::update() {
  // Or a partner would start by doing all that their keys were ever tapped for.
  if (client->seats() < 2) latches[1].take({});
  client->update([&](int seat) { return latches.at(seat).take(client->player(seat).facing); });

  while (const auto message = client->receive()) {
    roster.follow(*message);
    roster_changed = true;
    lines.insert(lines.end(), message->lines.begin(), message->lines.end());
    while (lines.size() > ChatLog::limit) lines.pop_front();
  }
}

Connection::Connection(Ticket ticket)
    : ticket_{std::move(ticket)}, addresses_{look_up(ticket_.server)}, thread_{[this] { run(); }} {}

Connection::~Connection() {
  leave();
  thread_.join();
}

void Connection::run() {
  while (!outcome()) {
    catch_up();
    tickwire::sleep_until(std::chrono::steady_clock::now() + poll_interval);
  }
}

void Connection::catch_up() {
  const std::scoped_lock lock{mutex_};
  if (outcome_) return;

  try {
    advance();
  } catch (const std::exception& error) {
    outcome_ = Outcome{cubes::clean_text(error.what(), most_reason_bytes)};
  }
}

void Connection::advance() {
  if (!shared_.client) {
    if (addresses_.wait_for(0s) != std::future_status::ready) return;
    shared_.client.emplace(tickwire::ClientOptions{.server = addresses_.get(),
                                                   .password = ticket_.password,
                                                   .key = ticket_.key,
                                                   .link = {ticket_.link, ticket_.link}},
                           cubes::Hello{ticket_.name});
  }

  shared_.update();
  const GameClient& client = *shared_.client;
  if (client.state() == tickwire::ClientState::ended) outcome_ = outcome_of(client.ending());
}

void Connection::leave() {
  const std::scoped_lock lock{mutex_};
  if (outcome_) return;

  if (shared_.client) {
    shared_.client->leave();
  } else {
    outcome_ = Outcome{};
  }
}

std::optional<Outcome> Connection::outcome() {
  const std::scoped_lock lock{mutex_};
  return outcome_;
}

}  // namespace client
