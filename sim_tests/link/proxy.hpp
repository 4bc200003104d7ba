// Forwards datagrams between clients and one server, through a separate simulated link for each
// client.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "net/lab/timer_queue.hpp"
#include "net/netsim/link_queue.hpp"
#include "net/platform/socket_watcher.hpp"
#include "sim_tests/link/options.hpp"

namespace proxy {

/// Datagram counts for one direction, summed over all clients.
struct DirectionTotals {
  std::uint64_t received = 0;
  std::uint64_t dropped = 0;
  /// Duplicates included.
  std::uint64_t delivered = 0;
  std::uint64_t delivered_bytes = 0;
  /// In flight right now.
  std::uint64_t queued = 0;
};

struct ProxyTotals {
  std::uint64_t clients = 0;
  /// Datagrams ignored because the proxy could not accept another client.
  std::uint64_t refused = 0;
  std::uint64_t send_errors = 0;
  DirectionTotals up;
  DirectionTotals down;
};

class Proxy {
 public:
  using Log = std::function<void(const std::string&)>;

  /// Throws tickwire::Error.
  Proxy(ProxyOptions options, Log log);

  /// Forwards the datagrams that are due. Blocks until `deadline` at most, or until a signal
  /// arrives.
  void poll(tickwire::Time deadline);

  /// Carries out a link change, a blackout or a hold that starts at `now`, and logs it.
  void apply(const tickwire::Scenario::Event& event, tickwire::Time now);

  [[nodiscard]] bool has_clients() const { return !clients_.empty(); }
  [[nodiscard]] tickwire::Address address() const { return listener_->address(); }
  [[nodiscard]] ProxyTotals totals() const;

 private:
  using Socket = tickwire::Socket;
  using Time = tickwire::Time;

  struct Client {
    tickwire::Route route;
    /// Counts up in order of arrival.
    std::uint64_t number = 0;
    tickwire::TwoWayLink link;
    /// Talks to the server, which tells clients apart by this socket's port.
    std::unique_ptr<Socket> socket;
    tickwire::LinkQueue up;
    tickwire::LinkQueue down;
    Time last_active;
    /// When its next datagram is due. This is the client's key in `schedule_`.
    Time next_due = Time::max();
  };

  /// When the faults that affect every client end, in one direction. New clients get them too.
  struct FaultEnds {
    Time blackout;
    Time hold;
  };

  void play_events(Time now);
  void apply_to_client(const tickwire::Scenario::Event& event, Time now, Client& client);
  void read(Socket& socket);
  Client* add_client(const tickwire::Datagram& first);
  void enqueue(Client& client, tickwire::LinkQueue& queue, DirectionTotals& traffic,
               const tickwire::Datagram& datagram);
  void deliver(Client& client, Time now);
  void remove_idle_clients(Time now);

  ProxyOptions options_;
  Log log_;
  tickwire::Platform& platform_ = tickwire::system_platform();
  tickwire::Random seeds_;
  tickwire::SocketWatcher watcher_;
  std::unique_ptr<Socket> listener_;

  /// What a new client starts with.
  tickwire::TwoWayLink link_ = options_.scenario.groups.front().link;
  FaultEnds up_faults_;
  FaultEnds down_faults_;
  /// When the first datagram arrived. The scenario's times count from it.
  std::optional<Time> start_;
  /// Null stands for the end of the scenario.
  tickwire::lab::TimerQueue<const tickwire::Scenario::Event*> events_;

  std::map<tickwire::Route, Client> clients_;
  std::map<const Socket*, Client*> by_socket_;
  std::set<std::pair<Time, Client*>> schedule_;
  /// Sockets that had more to read than one `poll` allows.
  std::set<Socket*> unread_;
  Time next_sweep_;

  std::size_t bytes_in_flight_ = 0;
  bool refusing_ = false;
  ProxyTotals totals_;
};

}  // namespace proxy
