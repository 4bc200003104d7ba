// The seam between the netcode and the machine that it runs on, real or simulated.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tickwire/address.hpp"
#include "tickwire/detail/platform.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

using Bytes = std::span<const std::byte>;

/// The far end of a datagram, and which of our own addresses it uses.
struct Route {
  Address remote;
  /// Replies leave from the address that was dialled. All zero lets the system choose.
  std::array<std::uint8_t, 16> local_ip{};

  friend auto operator<=>(const Route&, const Route&) = default;
};

struct Datagram {
  Route route;
  Bytes bytes;
  /// When it became readable, as nearly as the socket knows.
  Time arrived;
};

/// A UDP socket that never blocks, but for `wait`.
class Socket {
 public:
  virtual ~Socket() = default;

  /// The next datagram, valid until the next call. Oversized ones are skipped.
  virtual std::optional<Datagram> receive() = 0;

  /// Copies the bytes, which leave no later than the next `flush`. A failure is counted, and
  /// affects no other datagram.
  virtual void send(const Route& route, Bytes bytes) = 0;
  virtual void flush() = 0;

  /// Returns at the deadline, or sooner when there is something to receive or on a signal.
  virtual void wait(Time deadline) = 0;

  [[nodiscard]] virtual Address address() const = 0;
  [[nodiscard]] virtual std::uint64_t send_errors() const = 0;
  /// About how many small datagrams may be left waiting. Zero for a socket that takes the time of
  /// reading for the time of arrival, and so must be read at once.
  [[nodiscard]] virtual std::size_t capacity() const { return 100; }
};

struct SocketOptions {
  Address bind;
  /// A server's socket gets large system buffers and batches. Others stay small, since one process
  /// may hold thousands.
  bool busy = false;
  std::size_t max_datagram_bytes = 1500;
  /// Whether it may send to `Platform::broadcast_addresses`.
  bool broadcasts = false;
  /// It answers no one, so it need not learn which of our addresses a datagram came to.
  bool dials_only = false;
};

class Platform {
 public:
  virtual ~Platform() = default;

  [[nodiscard]] virtual Time now() const = 0;
  virtual void sleep_until(Time deadline) = 0;

  /// Throws Error, with the cause and what to do about it.
  virtual std::unique_ptr<Socket> open(const SocketOptions& options) = 0;

  /// Between them they reach this machine and each one on its local networks. They have no port.
  [[nodiscard]] virtual std::vector<Address> broadcast_addresses() const = 0;

  /// Unguessable on a real machine, seeded on a simulated one.
  virtual void fill_secret(std::span<std::byte> out) = 0;
};

}  // namespace tickwire
