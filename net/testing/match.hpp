// A server and its clients in virtual time, so that a networked test takes a few lines.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "net/netsim/virtual_network.hpp"
#include "tickwire/client.hpp"
#include "tickwire/server.hpp"

namespace tickwire::testing {

struct MatchOptions {
  /// Each client's link, in both directions.
  std::string link = "lan";
  std::uint64_t seed = 1;
  ServerOptions server;
};

/// A client on a machine of its own.
template <Game G>
struct Guest {
  Guest(Machine& own_machine, const ClientOptions& options, typename G::Hello hello)
      : machine{own_machine}, client{options, std::move(hello), own_machine} {}

  void set_link(const std::string& words) { machine.set_link(both_ways(parse_link(words))); }

  void update() {
    client.update(controls);
    while (auto message = client.receive()) heard.push_back(std::move(*message));
  }

  Machine& machine;
  Client<G> client;
  /// Each seat's input, unless `controls` is replaced.
  std::array<typename G::Input, max_seats> held{};
  typename Client<G>::Controls controls = [this](int seat) { return held.at(seat); };
  std::vector<typename G::Message> heard;
  /// Simulates a suspended process: the match does not update this client.
  bool frozen = false;
};

template <Game G>
class Match {
 public:
  static constexpr Duration step = std::chrono::milliseconds{1};

  explicit Match(Rules<G>& rules, const MatchOptions& options = {})
      : network{options.seed},
        host{network.add_machine()},
        server{rules, options.server, host},
        link_{parse_link(options.link)} {}

  [[nodiscard]] Address address() const { return host.address(server.address().port); }
  World<G>& world() { return server.world(); }

  /// Starts a client connecting, from a new machine or from the given one. The match's address is
  /// added to any in `options`.
  Guest<G>& connect(typename G::Hello hello = {}, std::int64_t drift_ppm = 0) {
    Machine& machine = network.add_machine({.link = both_ways(link_), .drift_ppm = drift_ppm});
    return connect_from(machine, {}, std::move(hello));
  }
  Guest<G>& connect_from(Machine& machine, ClientOptions options, typename G::Hello hello = {}) {
    options.server.push_back(address());
    return guests.emplace_back(machine, options, std::move(hello));
  }

  /// These three run until the new client plays or has been refused.
  Guest<G>& join(typename G::Hello hello = {}, std::int64_t drift_ppm = 0) {
    return await_answer(connect(std::move(hello), drift_ppm));
  }
  Guest<G>& join_from(Machine& machine, const ClientOptions& options) {
    return await_answer(connect_from(machine, options));
  }
  Guest<G>& join_with(const ClientOptions& options) {
    return join_from(network.add_machine(), options);
  }

  /// Calls `after_step` after each millisecond.
  void run(Duration length, const std::function<void()>& after_step = [] {}) {
    run_until(length, [&] {
      after_step();
      return false;
    });
  }

  /// Returns false on timeout.
  bool run_until(Duration timeout, const std::function<bool()>& done) {
    for (const Duration end = network.now() + timeout; network.now() < end;) {
      network.advance_to(network.now() + step);
      if (!server_frozen && host.now() >= server.next_tick()) server.update();
      for (Guest<G>& guest : guests) {
        if (!guest.frozen && guest.machine.now() >= guest.client.next_update()) guest.update();
      }
      if (done()) return true;
    }
    return false;
  }

  VirtualNetwork network;
  Machine& host;
  Server<G> server;
  std::deque<Guest<G>> guests;
  bool server_frozen = false;

 private:
  Guest<G>& await_answer(Guest<G>& guest) {
    run_until(std::chrono::seconds{30},
              [&] { return guest.client.state() != ClientState::connecting; });
    return guest;
  }

  Link link_;
};

}  // namespace tickwire::testing
