#include "client/session/connection.hpp"

#include "client/session/chat_log.hpp"
#include "cubes/text.hpp"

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

}  // namespace

Connection::Connection(const tickwire::HostAndPort& server, std::string name,
                       tickwire::TwoWayLink link)
    : addresses_{look_up(server)},
      name_{std::move(name)},
      link_{std::move(link)},
      thread_{[this] { run(); }} {}

Connection::~Connection() {
  leave();
  thread_.join();
}

void Connection::run() {
  while (!outcome()) {
    catch_up();
    std::this_thread::sleep_for(poll_interval);
  }
}

void Connection::catch_up() {
  const std::scoped_lock lock{mutex_};
  if (outcome_) return;

  try {
    advance();
  } catch (const std::exception& error) {
    outcome_ = cubes::clean_text(error.what(), most_reason_bytes);
  }
}

void Connection::advance() {
  if (!shared_.client) {
    if (addresses_.wait_for(0s) != std::future_status::ready) return;
    shared_.client.emplace(tickwire::ClientOptions{.server = addresses_.get(), .link = link_},
                           cubes::Hello{name_});
  }

  GameClient& client = *shared_.client;
  client.update(
      [&](int seat) { return shared_.latches.at(seat).take(client.player(seat).facing); });

  while (const auto message = client.receive()) {
    shared_.roster.follow(*message);
    shared_.roster_changed = true;
    shared_.lines.insert(shared_.lines.end(), message->lines.begin(), message->lines.end());
    while (shared_.lines.size() > ChatLog::limit) shared_.lines.pop_front();
  }

  if (client.state() != tickwire::ClientState::ended) return;
  const tickwire::Ending& ending = client.ending();
  const bool chosen = ending.reason == tickwire::Ending::Reason::left;
  outcome_ = chosen ? "" : cubes::clean_text(ending.text, most_reason_bytes);
}

void Connection::leave() {
  const std::scoped_lock lock{mutex_};
  if (outcome_) return;

  if (shared_.client) {
    shared_.client->leave();
  } else {
    outcome_ = "";
  }
}

std::optional<std::string> Connection::outcome() {
  const std::scoped_lock lock{mutex_};
  return outcome_;
}

}  // namespace client
