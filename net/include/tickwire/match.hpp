// Fixtures for a game's unit tests, in any test framework. They use no socket, thread or real
// clock.
//
//     TankRules rules;
//     Match match{rules, {.link = "bad"}};
//     auto& ann = match.join();
//     ann.held[0] = {.throttle = 1};
//     match.tick(300);
//     assert(match.world().player(ann.client.id()).speed > 0);
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tickwire/client.hpp"
#include "tickwire/detail/match_network.hpp"
#include "tickwire/server.hpp"

namespace tickwire {

struct MatchOptions {
  /// Each client's link, in both directions, as for `parse_link`.
  std::string link = "lan";
  /// The same seed and the same calls give the same match.
  std::uint64_t seed = 1;
  ServerOptions server{};
};

/// A client of a Match, on a simulated machine of its own, with its input and what it has received.
template <Game G>
struct MatchClient {
  using Input = typename G::Input;

  /// For the library's own use. Call `Match::join` or `Match::connect`.
  MatchClient(Machine& own_machine, const ClientOptions& options, typename G::Hello hello)
      : machine{own_machine}, client{options, std::move(hello), detail::platform_of(own_machine)} {}

  MatchClient(const MatchClient&) = delete;
  MatchClient& operator=(const MatchClient&) = delete;

  /// Takes effect at once. "loss 100%" is an outage.
  void set_link(const std::string& link) { set_link(both_ways(parse_link(link))); }
  void set_link(const TwoWayLink& link) { detail::set_link(machine, link); }

  /// The match calls this whenever the client has work to do.
  void update() {
    client.update(controls);
    while (auto message = client.receive()) heard.push_back(std::move(*message));
    corrections.insert(corrections.end(), client.corrections().begin(), client.corrections().end());
  }

  /// For the library's own use.
  Machine& machine;
  Client<G> client;

  /// Seat 0 takes one input from the front on each of the client's ticks, and then goes back to
  /// `held`.
  std::deque<Input> script;
  /// The input of each seat.
  std::array<Input, max_seats> held{};
  /// Replace this to compute each input, instead of using `script` and `held`.
  typename Client<G>::Controls controls = [this](int seat) {
    if (seat != 0 || script.empty()) return held.at(seat);
    const Input next = script.front();
    script.pop_front();
    return next;
  };

  /// Every message and every correction so far, oldest first.
  std::vector<typename G::Message> heard;
  std::vector<Correction<typename G::Player>> corrections;

  /// Simulates a suspended process: the match does not update this client.
  bool frozen = false;
};

/// The real server and clients on a simulated network. Time passes only inside `join`, `tick`,
/// `run` and `run_until`, and an exception from the game's code comes out of those. To test two
/// versions of a game against each other, give the clients' version as `ClientGame`.
template <Game G, Game ClientGame = G>
class Match {
 protected:
  // Declared first, because the sockets of the server and the clients refer to it.
  detail::MatchNetwork network_;
  Machine& host_;
  TwoWayLink link_;

 public:
  using Hello = typename ClientGame::Hello;

  /// `rules` must outlive the match. Throws UsageError for an invalid link.
  explicit Match(Rules<G>& rules, const MatchOptions& options = {})
      : network_{options.seed},
        host_{network_.add_machine({})},
        link_{both_ways(parse_link(options.link))},
        server{rules, options.server, detail::platform_of(host_)} {}

  /// Adds a client that starts to connect. It lives as long as the match. Leave `options.server`
  /// empty.
  MatchClient<ClientGame>& connect(Hello hello = {}, ClientOptions options = {}) {
    return connect_from(network_.add_machine(link_), std::move(options), std::move(hello));
  }

  /// Like `connect`, and then runs until the client plays, or has been refused or given up.
  MatchClient<ClientGame>& join(Hello hello = {}, ClientOptions options = {}) {
    return await_answer(connect(std::move(hello), std::move(options)));
  }

  /// Runs until just after the server's next tick, `count` times. While the server is frozen, only
  /// the time of those ticks passes.
  void tick(int count = 1) {
    const auto ticks_run = [&] {
      return world().tick() - static_cast<Tick>(server.stats().dropped_ticks);
    };
    const Tick last = ticks_run() + count;
    const Duration length = Duration{std::chrono::seconds{count}} / G::tick_rate;
    run_until(length, [&] { return world().tick() >= last && ticks_run() >= last; });
  }

  /// Calls `after_step` after each millisecond.
  void run(Duration length, const std::function<void()>& after_step = [] {}) {
    run_until(length, [&] {
      after_step();
      return false;
    });
  }

  /// Asks `done` after each millisecond. Returns false on timeout.
  bool run_until(Duration timeout, const std::function<bool()>& done) {
    for (const Duration end = now() + timeout; now() < end;) {
      network_.advance(std::chrono::milliseconds{1});
      if (!server_frozen && detail::clock_of(host_) >= server.next_tick()) server.update();
      for (MatchClient<ClientGame>& each : clients) {
        if (each.frozen || detail::clock_of(each.machine) < each.client.next_update()) continue;
        each.update();
      }
      if (done()) return true;
    }
    return false;
  }

  /// The virtual time since the match began.
  [[nodiscard]] Duration now() const { return network_.now(); }
  [[nodiscard]] World<G>& world() { return server.world(); }

  Server<G> server;
  /// In the order in which they were added.
  std::deque<MatchClient<ClientGame>> clients;
  /// Simulates a stall: the match does not update the server.
  bool server_frozen = false;

 protected:
  [[nodiscard]] Address address() const { return detail::address_of(host_, server.address().port); }

  MatchClient<ClientGame>& connect_from(Machine& machine, ClientOptions options, Hello hello = {}) {
    options.server.push_back(address());
    return clients.emplace_back(machine, options, std::move(hello));
  }

  MatchClient<ClientGame>& await_answer(MatchClient<ClientGame>& added) {
    run_until(std::chrono::seconds{30},
              [&] { return added.client.state() != ClientState::connecting; });
    return added;
  }
};

namespace detail {

template <typename Map>
struct LevelStorage : Patches {
  explicit LevelStorage(Map level_map) : stored_map{std::move(level_map)} {}

  [[nodiscard]] Words find(PatchKey key) const override {
    const auto found = stored_patches.find(key);
    return found == stored_patches.end() ? Words{} : found->second;
  }
  void store(PatchKey key, Words words) override {
    stored_patches[key].assign(words.begin(), words.end());
  }

  Map stored_map;
  std::map<PatchKey, std::vector<Word>> stored_patches;
};

}  // namespace detail

/// A Level that owns its map and patches, so that a test can call `move` with no server.
template <Game G>
class TestLevel final : private detail::LevelStorage<typename G::Map>, public Level<G> {
 public:
  explicit TestLevel(typename G::Map level_map = {})
      : detail::LevelStorage<typename G::Map>{std::move(level_map)},
        Level<G>{this->stored_map, *this} {}

  TestLevel(const TestLevel&) = delete;
  TestLevel& operator=(const TestLevel&) = delete;
};

}  // namespace tickwire
