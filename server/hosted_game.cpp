#include "server/hosted_game.hpp"

#include "net/base/ip.hpp"
#include "server/game_server.hpp"
#include "server/view_copier.hpp"

namespace hosting {
namespace {

// Each view() call keeps the server copying for 2 s, enough for a client at one frame a second.
constexpr tickwire::Tick ticks_copied_per_request = 2 * cubes::Cubes::tick_rate;

tickwire::Address local_address_for(const tickwire::Address& bound) {
  if (!tickwire::is_wildcard(bound.ip)) return bound;
  return {tickwire::ipv4_loopback, bound.port};
}

}  // namespace

HostedGame::HostedGame(const HostSettings& settings)
    : game_{std::make_unique<GameServer>(settings)},
      local_address_{local_address_for(game_->server.address())},
      addresses_{tickwire::reachable_addresses(game_->server.address())},
      thread_{[this] { run(); }} {}

HostedGame::~HostedGame() {
  stop("the host left");
  thread_.join();
}

std::shared_ptr<const ServerView> HostedGame::view() {
  const std::lock_guard lock{mutex_};
  shared_.view_wanted_until = shared_.tick + ticks_copied_per_request;
  return shared_.view;
}

void HostedGame::stop(std::string_view reason) {
  const std::lock_guard lock{mutex_};
  if (!shared_.stop_reason) shared_.stop_reason = reason;
}

void HostedGame::run() {
  std::optional<std::string> error_text;
  try {
    ViewCopier copier;
    while (!game_->server.stopped()) {
      game_->server.wait();
      game_->server.update();
      sync_shared(copier);
    }
  } catch (const std::exception& error) {
    error_text = error.what();
  }

  // Close the socket first, so that the port is free by the time `stopped` is set.
  game_.reset();
  const std::lock_guard lock{mutex_};
  shared_ = {.stopped = true, .failure = error_text};
}

void HostedGame::sync_shared(ViewCopier& copier) {
  tickwire::Server<cubes::Cubes>& server = game_->server;
  const tickwire::ServerStats stats = server.stats();
  const Shared current = copy_shared();
  if (current.stop_reason) server.stop(*current.stop_reason);
  if (stats.tick == current.tick) return;

  const auto copy = stats.tick < current.view_wanted_until ? copier.copy(server.world()) : nullptr;
  const std::lock_guard lock{mutex_};
  shared_.tick = stats.tick;
  shared_.players = stats.players;
  shared_.view = copy;
}

HostedGame::Shared HostedGame::copy_shared() const {
  const std::lock_guard lock{mutex_};
  return shared_;
}

}  // namespace hosting
