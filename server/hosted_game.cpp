#include "server/hosted_game.hpp"

#include <mutex>
#include <thread>

#include "server/game_server.hpp"
#include "server/view_copier.hpp"

namespace hosting {
namespace {

// Each view() call keeps the server copying for 2 s, enough for a client at one frame a second.
constexpr tickwire::Tick ticks_copied_per_request = 2 * cubes::Cubes::tick_rate;

tickwire::Address local_address_for(const tickwire::Address& bound) {
  const bool wildcard =
      bound.ip == tickwire::Address{}.ip || bound.ip == tickwire::parse_bind_address("0.0.0.0").ip;
  return wildcard ? tickwire::parse_bind_address("127.0.0.1", bound.port) : bound;
}

}  // namespace

class HostedGame::ServerThread {
 public:
  /// The state that both threads use, guarded by `mutex_`.
  struct Shared {
    std::optional<std::string> stop_reason;
    tickwire::Tick view_wanted_until = 0;

    tickwire::Tick tick = 0;
    int players = 0;
    std::shared_ptr<const ServerView> view;
    bool stopped = false;
    std::optional<std::string> failure;
  };

  explicit ServerThread(const HostSettings& settings)
      : game_{std::make_unique<GameServer>(settings)},
        local_address_{local_address_for(game_->server.address())},
        addresses_{tickwire::reachable_addresses(game_->server.address())},
        thread_{[this] { run(); }} {}

  ~ServerThread() { thread_.join(); }

  template <typename Function>
  auto with_shared(Function function) {
    const std::lock_guard lock{mutex_};
    return function(shared_);
  }

  [[nodiscard]] const tickwire::Address& local_address() const { return local_address_; }
  [[nodiscard]] const std::vector<tickwire::Address>& addresses() const { return addresses_; }

 private:
  void run() {
    std::optional<std::string> failure;
    try {
      while (!game_->server.stopped()) {
        game_->server.wait();
        game_->server.update();
        sync_shared();
      }
    } catch (const std::exception& error) {
      failure = error.what();
    }

    // Close the socket first, so that the port is free by the time `stopped` is set.
    game_.reset();
    with_shared([&](Shared& shared) { shared = {.stopped = true, .failure = failure}; });
  }

  void sync_shared() {
    tickwire::Server<cubes::Cubes>& server = game_->server;
    const tickwire::ServerStats stats = server.stats();
    const Shared current = with_shared([](const Shared& shared) { return shared; });
    if (current.stop_reason) server.stop(*current.stop_reason);
    if (stats.tick == current.tick) return;

    std::shared_ptr<const ServerView> view;
    if (stats.tick < current.view_wanted_until) view = copier_.copy(server.world());
    with_shared([&](Shared& shared) {
      shared.tick = stats.tick;
      shared.players = stats.players;
      shared.view = view;
    });
  }

  std::unique_ptr<GameServer> game_;
  tickwire::Address local_address_;
  std::vector<tickwire::Address> addresses_;
  ViewCopier copier_;

  std::mutex mutex_;
  Shared shared_;
  // Declared last, so that the thread starts after the members that it uses are constructed.
  std::thread thread_;
};

HostedGame::HostedGame(const HostSettings& settings)
    : server_thread_{std::make_unique<ServerThread>(settings)} {}

HostedGame::~HostedGame() {
  stop("the host left");
}

tickwire::Address HostedGame::local_address() const {
  return server_thread_->local_address();
}

const std::vector<tickwire::Address>& HostedGame::addresses() const {
  return server_thread_->addresses();
}

int HostedGame::players() const {
  return server_thread_->with_shared(
      [](const ServerThread::Shared& shared) { return shared.players; });
}

std::shared_ptr<const ServerView> HostedGame::view() {
  return server_thread_->with_shared([](ServerThread::Shared& shared) {
    shared.view_wanted_until = shared.tick + ticks_copied_per_request;
    return shared.view;
  });
}

void HostedGame::stop(std::string_view reason) {
  server_thread_->with_shared([reason](ServerThread::Shared& shared) {
    if (!shared.stop_reason) shared.stop_reason = reason;
  });
}

bool HostedGame::stopped() const {
  return server_thread_->with_shared(
      [](const ServerThread::Shared& shared) { return shared.stopped; });
}

std::optional<std::string> HostedGame::failure() const {
  return server_thread_->with_shared(
      [](const ServerThread::Shared& shared) { return shared.failure; });
}

}  // namespace hosting
