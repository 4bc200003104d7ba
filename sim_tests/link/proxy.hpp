// Carries datagrams between clients and one server, each client through a link of its own.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "net/netsim/link_queue.hpp"
#include "net/platform/socket_watcher.hpp"
#include "sim_tests/link/options.hpp"

namespace proxy {

/// One direction, over all clients.
struct DirectionTotals {
  std::uint64_t received = 0;
  std::uint64_t dropped = 0;
  /// Duplicates included.
  std::uint64_t delivered = 0;
  std::uint64_t delivered_bytes = 0;
};

struct ProxyTotals {
  std::uint64_t clients = 0;
  /// Datagrams from clients for which there was no room.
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

  /// Waits for work, for a second at most or until a signal, and does it.
  void poll();

  [[nodiscard]] tickwire::Address address() const { return listener_->address(); }
  [[nodiscard]] ProxyTotals totals() const;

 private:
  using Socket = tickwire::Socket;
  using Time = tickwire::Time;

  struct Client {
    tickwire::Route route;
    /// The server tells clients apart by the port of this.
    std::unique_ptr<Socket> socket;
    tickwire::LinkQueue up;
    tickwire::LinkQueue down;
    Time last_active;
    /// Its place in `schedule_`.
    Time next_due = Time::max();
  };

  void read(Socket& socket);
  Client* add_client(const tickwire::Datagram& first);
  void enqueue(Client& client, tickwire::LinkQueue& queue, DirectionTotals& traffic,
               const tickwire::Datagram& datagram);
  void deliver(Client& client, Time now);
  void remove_idle_clients(Time now);

  ProxyOptions options_;
  Log log_;
  tickwire::Platform& platform_ = tickwire::system_platform();
  tickwire::Dice seeds_;
  tickwire::SocketWatcher watcher_;
  std::unique_ptr<Socket> listener_;

  std::map<tickwire::Route, Client> clients_;
  std::map<const Socket*, Client*> by_socket_;
  std::set<std::pair<Time, Client*>> schedule_;
  /// Sockets that had more to read than one turn allows.
  std::set<Socket*> unread_;
  Time next_sweep_;

  std::size_t bytes_in_flight_ = 0;
  bool refusing_ = false;
  ProxyTotals totals_;
};

}  // namespace proxy
