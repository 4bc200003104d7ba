#include "server/hosted_game.hpp"

#include "net/base/ip.hpp"
#include "net/platform/platform.hpp"
#include "server/game_server.hpp"
#include "server/view_copier.hpp"
#include "tickwire/credentials.hpp"

namespace hosting {
namespace {

// Each view() call keeps the server copying for 2 s, enough for a client at one frame a second.
constexpr tickwire::Tick ticks_copied_per_request = 2 * cubes::Cubes::tick_rate;

tickwire::Address local_address_for(const tickwire::Address& bound) {
  if (!tickwire::is_wildcard(bound.ip)) return bound;
  return {tickwire::ipv4_loopback, bound.port};
}

tickwire::SecretKey make_temporary_key() {
  tickwire::SecretKey key;
  tickwire::system_platform().fill_secret(std::as_writable_bytes(std::span{key.seed}));
  return key;
}

}  // namespace

HostedGame::HostedGame(const HostSettings& settings) : log_{std::make_unique<GameLog>()} {
  const tickwire::SecretKey host_key =
      settings.host_key ? *settings.host_key : make_temporary_key();
  HostSettings with_host = settings;
  with_host.admins.push_back(tickwire::public_key(host_key));
  with_host.overrides.mode = settings.game.mode;
  with_host.overrides.teams = settings.game.match.teams;

  if (settings.log_file) log_->open_file(*settings.log_file);
  game_ = std::make_unique<GameServer>(with_host, *log_);
  if (!settings.host_key) cubes::Admin{game_->rules()}.set_temporary_key(with_host.admins.back());

  const tickwire::Address bound = game_->server().address();
  client_options_.server = {local_address_for(bound)};
  client_options_.password = settings.network.password;
  client_options_.key = host_key;
  client_options_.server_key = game_->server().fingerprint();
  addresses_ = tickwire::reachable_addresses(bound);
  thread_ = std::thread{[this] { run(); }};
}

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
    while (!game_->server().stopped()) {
      game_->server().wait();
      if (game_->update()) game_->run_commands();
      sync_shared(copier);
    }
    game_->finish();
  } catch (const std::exception& error) {
    error_text = error.what();
    log_->failed(error.what());
  }

  // Close the socket first, so that the port is free by the time `stopped` is set.
  game_.reset();
  const std::lock_guard lock{mutex_};
  shared_ = {.stopped = true, .failure = error_text};
}

void HostedGame::sync_shared(ViewCopier& copier) {
  tickwire::Server<cubes::Cubes>& server = game_->server();
  const tickwire::ServerStats stats = server.stats();
  const Shared current = copy_shared();
  if (current.stop_reason) game_->stop(*current.stop_reason);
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
