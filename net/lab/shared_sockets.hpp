// Lets many clients of protocol 2 share a few sockets, so that their system calls can be batched.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "net/platform/platform.hpp"

namespace tickwire::lab {

/// A Platform whose sockets share those of another. It gives each incoming datagram to the socket
/// that has sent one with the same handshake or connection id. Other datagrams, which includes all
/// of protocol 1, are dropped in both directions.
///
/// A socket's `flush` does nothing. Datagrams leave on `sleep_until`, or when a client of another
/// shared socket runs, or a client receives after more than a millisecond.
class SharedSockets final : public Platform {
 public:
  /// So few that a socket's default buffer holds their snapshots for a tenth of a second.
  static constexpr int clients_per_socket = 32;

  /// Clients that start at the same point of a `tick` are due together, and so get the same socket.
  /// This object must outlive the sockets that it opens.
  SharedSockets(Platform& machine, int clients, Duration tick);
  ~SharedSockets() override;

  /// If the client that received last expects nothing before `due`, calls `update` at once with the
  /// clock set to `due`, and holds what it sends until then. Most of an update's cost is loading
  /// the client's state into the cache, so a second update right after the first is cheap.
  void run_ahead(Time due, const std::function<void()>& update);

  [[nodiscard]] Time now() const override { return ahead_ ? *ahead_ : machine_.now(); }
  /// Returns early if a held datagram is due.
  void sleep_until(Time deadline) override;
  [[nodiscard]] bool real_time() const override { return machine_.real_time(); }
  std::unique_ptr<Socket> open(const SocketOptions& options) override;
  [[nodiscard]] std::vector<Address> broadcast_addresses() const override { return {}; }
  void fill_secret(std::span<std::byte> out) override { machine_.fill_secret(out); }

 private:
  class ClientSocket;
  struct Shared;

  struct Held {
    Time due;
    Shared* shared = nullptr;
    Route route;
    std::vector<std::byte> bytes;
  };

  void read(Shared& shared);
  void send(Shared& shared, const Route& route, Bytes bytes);
  void send_held(Time now);
  void flush();

  Platform& machine_;
  Duration tick_;
  /// Each is null until a client needs it.
  std::vector<std::unique_ptr<Shared>> shared_;
  /// The only one that may hold unsent datagrams.
  Shared* sending_ = nullptr;
  Shared* last_read_ = nullptr;
  Time next_read_ = Time::min();

  /// When the client that received last expects its next datagram.
  Time expected_arrival_;
  std::optional<Time> ahead_;
  std::deque<Held> held_;
};

}  // namespace tickwire::lab
