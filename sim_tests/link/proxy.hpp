// Forwards datagrams between clients and one server, through a separate simulated link for each
// client.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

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

  /// Forwards the datagrams that are due. Blocks for at most a second, or until a signal arrives.
  void poll();

  [[nodiscard]] tickwire::Address address() const { return listener_->address(); }
  [[nodiscard]] ProxyTotals totals() const;

 private:
  using Socket = tickwire::Socket;
  using Time = tickwire::Time;

  struct Client {
    tickwire::Route route;
    /// Talks to the server, which tells clients apart by this socket's port.
    std::unique_ptr<Socket> socket;
    tickwire::LinkQueue up;
    tickwire::LinkQueue down;
    Time last_active;
    /// When its next datagram is due. This is the client's key in `schedule_`.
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
  tickwire::Random seeds_;
  tickwire::SocketWatcher watcher_;
  std::unique_ptr<Socket> listener_;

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
