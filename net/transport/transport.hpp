// Connections with one reliable and one unreliable channel: stock ENet, tamed for bad links.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "net/platform/platform.hpp"
#include "net/transport/enet_validation.hpp"

namespace tickwire {

/// A connection's slot. It is used again once the connection has ended.
using PeerId = std::size_t;

inline constexpr std::size_t max_peers = 4095;

enum class Channel : std::uint8_t { reliable, unreliable };

struct TransportEvent {
  enum class Kind {
    connected,
    received,
    /// The peer sent what no well-behaved one does. The connection stays until it is closed.
    misbehaved,
    closed,
  };

  Kind kind = Kind::received;
  PeerId peer = 0;
  Time arrived;
  Channel channel = Channel::reliable;
  Bytes bytes;
  std::string_view fault;
  /// What the peer passed to `close`.
  std::uint32_t code = 0;
};

struct Traffic {
  std::uint64_t datagrams_sent = 0;
  std::uint64_t datagrams_received = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  /// Calls of `connect`.
  std::uint64_t dials = 0;
};

struct TransportOptions {
  std::size_t peers = 1;
  /// Whether others may connect to us.
  bool listens = false;
  /// Sees each datagram that is not ENet's. What it returns, if anything, goes back at once.
  std::function<Bytes(const Datagram&)> answer_other;
};

/// Never times a connection out: silence is for the session to judge.
class Transport {
 public:
  using Handler = std::function<void(const TransportEvent&)>;

  virtual ~Transport() = default;

  /// Keeps trying until the peer answers or is forgotten. Empty if no slot is free.
  virtual std::optional<PeerId> connect(const Address& address) = 0;

  /// When a listener has no free slot, a connection that is not kept may be closed for a newcomer.
  /// Until it is kept, little more than one packet of its may wait behind a lost one. A dialler's
  /// later connections are told apart from the one that it kept last.
  virtual void keep(PeerId peer) = 0;

  /// Reads, and sends nothing, so that acknowledgements can share a datagram with what follows.
  virtual void receive(const Handler& handler) = 0;

  /// Queues until `flush`. Nothing bounds the queue but the caller, through `unacknowledged_bytes`.
  virtual void send(PeerId peer, Channel channel, Bytes bytes) = 0;
  void flush() { flush_except(std::nullopt); }
  virtual void flush_except(std::optional<PeerId> peer) = 0;

  /// Flushes one peer. From then until it is closed, `flush` passes it over, so that all that it is
  /// owed shares one datagram. Nothing is resent sooner than `min_resend_timeout`.
  virtual void flush_peer(PeerId peer, Duration min_resend_timeout) = 0;

  /// Three ways to end a connection, after which it has no more events. `close` delivers what is
  /// queued, for a second at most; `close_now` sends one datagram; `forget` sends nothing.
  virtual void close(PeerId peer, std::uint32_t code) = 0;
  virtual void close_now(PeerId peer, std::uint32_t code) = 0;
  virtual void forget(PeerId peer) = 0;
  [[nodiscard]] virtual bool closing() const = 0;

  [[nodiscard]] virtual std::size_t unacknowledged_bytes(PeerId peer) const = 0;
  [[nodiscard]] virtual const Address& address(PeerId peer) const = 0;
  [[nodiscard]] virtual const Traffic& traffic(PeerId peer) const = 0;
  [[nodiscard]] virtual const Traffic& traffic() const = 0;
};

/// The socket and the platform must outlive the transport.
std::unique_ptr<Transport> make_transport(Socket& socket, Platform& platform,
                                          const TransportOptions& options);

}  // namespace tickwire
