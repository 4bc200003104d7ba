// Connections with one reliable and one unreliable channel: unmodified ENet, tuned for bad links.
// In protocol 2, each of ENet's datagrams is encrypted.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "net/platform/platform.hpp"
#include "net/secure/handshake.hpp"
#include "net/transport/enet_validation.hpp"

namespace tickwire {

class WorkerPool;

/// A connection's slot. It is used again once the connection has ended.
using PeerId = std::size_t;

inline constexpr std::size_t max_peers = 4095;

enum class Channel : std::uint8_t { reliable, unreliable };

struct TransportEvent {
  enum class Kind {
    /// The server has replied to an encrypted connection's handshake. `connected` comes later.
    answered,
    connected,
    received,
    /// What the peer passed to `send_blob_packet`.
    blob_packet,
    /// The peer of an encrypted connection has proved a new address.
    moved,
    /// The peer violated the protocol. The connection stays open until the caller closes it.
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
  std::uint64_t connect_attempts = 0;
  /// When an encrypted datagram last arrived while the one before it was missing.
  Time last_loss = Time::min();

  void count_sent(Bytes datagram) {
    ++datagrams_sent;
    bytes_sent += datagram.size();
  }
  void count_received(Bytes datagram) {
    ++datagrams_received;
    bytes_received += datagram.size();
  }
};

/// One peer's datagrams, on their way from `prepare_datagrams` to `send_datagrams`.
struct PeerDatagrams {
  Route route;
  std::vector<std::byte> bytes;
  std::vector<std::size_t> sizes;
  /// The connection has an event for the next `receive`.
  bool event_waiting = false;

  /// Appends a datagram, for the caller to fill.
  std::span<std::byte> add(std::size_t size) {
    sizes.push_back(size);
    bytes.resize(bytes.size() + size);
    return std::span{bytes}.last(size);
  }
};

struct TransportOptions {
  std::size_t peers = 1;
  /// Whether others may connect to us.
  bool listens = false;
  /// If set, a listener also accepts protocol 2. It must outlive the transport.
  const secure::Responder* responder = nullptr;
  /// Called for each datagram that is not ENet's. Any bytes that it returns are sent back at once.
  std::function<Bytes(const Datagram&)> on_non_enet_datagram;
  /// If set, a listener handles its established, encrypted connections' datagrams with these. They
  /// must outlive the transport.
  WorkerPool* workers = nullptr;
  /// Needed with `workers`. It is offered the packets of those datagrams, on any thread, and must
  /// change only what belongs to their peer. If it returns false, `receive`'s handler gets the
  /// event.
  std::function<bool(const TransportEvent&)> on_packet_in_parallel;
  /// Needed with `workers`. Prefetches what `on_packet_in_parallel` is about to use.
  std::function<void(PeerId, std::size_t depth)> prefetch_in_parallel;
};

/// Never times out an established connection: the session layer does that.
class Transport {
 public:
  using Handler = std::function<void(const TransportEvent&)>;

  virtual ~Transport() = default;

  /// Retries until the peer answers or `forget` is called. Empty if no slot is free.
  virtual std::optional<PeerId> connect(const Address& address, Protocol protocol) = 0;

  /// Marks the connection as having a session. Until then, a listener may evict it to free a slot,
  /// and buffers little out-of-order data for it. On a client, later connections get a different
  /// ENet session id from the one that was marked last.
  virtual void mark_established(PeerId peer) = 0;

  /// Gives new connections only `count` of the slots. Open connections stay.
  virtual void limit_peers(std::size_t count) = 0;

  /// Only reads, so that acknowledgements can share a datagram with the packets sent next.
  virtual void receive(const Handler& handler) = 0;

  /// Queues until `flush`. The queue has no limit, so the caller must watch `unacknowledged_bytes`.
  /// Threads may call this, `prepare_datagrams` and a peer's getters at once, for different peers.
  virtual void send(PeerId peer, Channel channel, Bytes bytes) = 0;
  /// Sends one datagram that bypasses ENet, and so is unreliable and unordered. Needs protocol 2.
  virtual void send_blob_packet(PeerId peer, Bytes bytes) = 0;
  void flush() { flush_except(std::nullopt); }
  virtual void flush_except(std::optional<PeerId> peer) = 0;

  /// Together, these two flush one peer. From then until it is closed, `flush` skips this peer, so
  /// that its packets and acknowledgements share one datagram. The first replaces `out`.
  virtual void prepare_datagrams(PeerId peer, Duration min_resend_timeout, PeerDatagrams& out) = 0;
  virtual void send_datagrams(const PeerDatagrams& datagrams) = 0;
  /// Prefetches what sending to the peer or receiving from it uses. See `prefetch_depths`.
  virtual void prefetch_peer(PeerId peer, std::size_t depth) const = 0;

  /// Three ways to end a connection, after which it has no more events. `close` first delivers what
  /// is queued, for up to a second; `close_now` sends one datagram; `forget` sends nothing.
  virtual void close(PeerId peer, std::uint32_t code) = 0;
  virtual void close_now(PeerId peer, std::uint32_t code) = 0;
  virtual void forget(PeerId peer) = 0;
  [[nodiscard]] virtual bool closing() const = 0;

  [[nodiscard]] virtual std::size_t unacknowledged_bytes(PeerId peer) const = 0;
  [[nodiscard]] virtual const Address& address(PeerId peer) const = 0;
  [[nodiscard]] virtual Protocol protocol(PeerId peer) const = 0;
  /// Set for an open, encrypted connection.
  [[nodiscard]] virtual std::optional<secure::HandshakeInfo> handshake(PeerId peer) const = 0;
  [[nodiscard]] virtual const Traffic& traffic(PeerId peer) const = 0;
  [[nodiscard]] virtual const Traffic& traffic() const = 0;
};

/// The socket and the platform must outlive the transport.
std::unique_ptr<Transport> make_transport(Socket& socket, Platform& platform,
                                          const TransportOptions& options);

}  // namespace tickwire
