// The interface between the netcode and its machine, real or simulated: clock, sockets, randomness.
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

/// A datagram's remote address, and the local address that it uses.
struct Route {
  Address remote;
  /// The address that a request was sent to, and so the source of the reply. All zeros lets the
  /// system choose.
  std::array<std::uint8_t, 16> local_ip{};

  friend auto operator<=>(const Route&, const Route&) = default;
};

struct Datagram {
  Route route;
  Bytes bytes;
  /// When the datagram arrived, as precisely as the socket can tell.
  Time arrived;
};

/// A UDP socket. Only `wait` blocks.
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
  /// Roughly how many small datagrams the receive buffer holds. Zero for a socket that has no
  /// arrival timestamps, which must be read at once for `arrived` to be accurate.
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
  /// Set for a socket that never replies to requests, and so needs no `Route::local_ip`.
  bool outgoing_only = false;
};

class Platform {
 public:
  virtual ~Platform() = default;

  [[nodiscard]] virtual Time now() const = 0;
  virtual void sleep_until(Time deadline) = 0;
  /// False on a simulated machine, whose clock stands still while its program works or blocks.
  [[nodiscard]] virtual bool real_time() const { return false; }

  /// Throws Error, with the cause and what to do about it.
  virtual std::unique_ptr<Socket> open(const SocketOptions& options) = 0;

  /// Addresses, with no port, that together reach this machine and all on its local networks.
  [[nodiscard]] virtual std::vector<Address> broadcast_addresses() const = 0;
  /// Implemented only for a real machine. See `list_neighbours`.
  [[nodiscard]] virtual std::vector<Address> neighbours() const { return {}; }

  /// Cryptographically random bytes on a real machine, and seeded ones on a simulated machine.
  virtual void fill_secret(std::span<std::byte> out) = 0;
};

}  // namespace tickwire
