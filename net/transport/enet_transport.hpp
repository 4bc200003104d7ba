// Implements Transport with ENet. enet_transport.cpp drives ENet, incoming_datagrams.cpp finds each
// datagram's connection, and encryption.cpp is the layer of protocol 2 between the socket and ENet.
#pragma once

#include <vector>

#include "net/secure/path_validator.hpp"
#include "net/transport/connect_limits.hpp"
#include "net/transport/enet_peers.hpp"
#include "net/transport/input_batch.hpp"

namespace tickwire {

class EnetTransport final : public Transport {
 public:
  EnetTransport(Socket& socket, Platform& platform, const TransportOptions& options);

  std::optional<PeerId> connect(const Address& address, Protocol protocol) override;
  void mark_established(PeerId id) override;
  void limit_peers(std::size_t count) override;

  void receive(const Handler& handler) override;
  void send(PeerId id, Channel channel, Bytes bytes) override;
  void send_blob_packet(PeerId id, Bytes bytes) override;
  void flush_except(std::optional<PeerId> skipped) override;
  void prepare_datagrams(PeerId id, Duration min_resend_timeout, PeerDatagrams& out) override;
  void send_datagrams(const PeerDatagrams& datagrams) override;
  void prefetch_peer(PeerId id, std::size_t depth) const override;

  void close(PeerId id, std::uint32_t code) override;
  void close_now(PeerId id, std::uint32_t code) override;
  void forget(PeerId id) override;
  [[nodiscard]] bool closing() const override;

  [[nodiscard]] std::size_t unacknowledged_bytes(PeerId id) const override {
    return slots_[id].unacknowledged_bytes;
  }
  [[nodiscard]] const Address& address(PeerId id) const override { return slots_[id].route.remote; }
  [[nodiscard]] Protocol protocol(PeerId id) const override { return slots_[id].protocol; }
  [[nodiscard]] std::optional<secure::HandshakeInfo> handshake(PeerId id) const override;
  [[nodiscard]] const Traffic& traffic(PeerId id) const override { return slots_[id].traffic; }
  [[nodiscard]] const Traffic& traffic() const override { return traffic_; }

 private:
  static constexpr Duration half_open_timeout = std::chrono::seconds{5};

  /// A connection's state in protocol 2.
  struct Encryption {
    /// Empty on a client until the handshake is complete.
    std::optional<secure::Established> established;
    /// On a client, until the handshake is complete.
    std::unique_ptr<secure::Initiator> initiator;

    /// The rest is used by a server. It repeats `response` until ENet's request has arrived.
    noise::DhKey client_ephemeral{};
    std::vector<std::byte> response;
    secure::PathValidator path;
  };

  struct PeerSlot {
    Route route;
    Protocol protocol = Protocol::plain;
    /// Set only while a connection of protocol 2 is open.
    std::unique_ptr<Encryption> encryption;
    Traffic traffic;
    std::size_t unacknowledged_bytes = 0;
    /// A real client sends about 70 packets a second. The excess is dropped as if it had been lost.
    RateLimit packets{2000, std::chrono::milliseconds{1}};
    /// A forged address can complete ENet's handshake, so an incoming connection of protocol 1 is
    /// not validated until it sends a packet.
    bool address_validated = false;
    bool pending = false;
    bool flushed_separately = false;
    /// When a half-open or closing connection times out.
    std::optional<Time> deadline;
    bool closing = false;
    /// By `close`, `close_now` or `forget`. The connection then has no more events.
    bool ended_by_caller = false;
    /// How many of the connection's events are still in the batch.
    std::size_t deferred_events = 0;
    std::uint32_t close_code = 0;
  };

  [[nodiscard]] ENetPeer& peer(PeerId id) const { return peers_[id]; }
  [[nodiscard]] bool enet_in_use(PeerId id) const {
    return peer(id).state != ENET_PEER_STATE_DISCONNECTED;
  }
  /// An encrypted connection holds its slot before ENet knows of it, and until its last event.
  [[nodiscard]] bool in_use(PeerId id) const {
    return slots_[id].encryption || enet_in_use(id) || slots_[id].deferred_events > 0;
  }

  // enet_transport.cpp
  [[nodiscard]] std::optional<PeerId> free_slot() const;
  void init_slot(PeerId id, const Route& route, Protocol protocol);
  void set_time();
  void read_socket(const Handler& handler);
  void feed_enet(PeerId id, Bytes bytes, Time arrived, const Handler& handler);
  void dispatch(PeerId id, Time arrived, const Handler& handler);
  void emit_event(PeerId id, const EnetEvent& event, Time arrived, const Handler& handler);
  void send_queued(PeerId id);
  void write_queued(PeerId id, Duration min_resend_timeout, PeerDatagrams& out);
  /// Replaces `out` with the datagrams that `call_enet` appends to it, and encrypts them.
  template <typename CallEnet>
  void write_datagrams(PeerId id, PeerDatagrams& out, CallEnet call_enet);
  void transmit(const Route& route, Bytes datagram);

  // incoming_datagrams.cpp
  void handle_batch(const Handler& handler);
  void run_job(const InputBatch::Job& job);
  void finish_batch(const Handler& handler);
  void handle_datagram(const Datagram& datagram, const Handler& handler);
  void handle_connect_request(const Datagram& request, std::uint32_t connect_id,
                              const Handler& handler);
  /// Frees a slot if none is free.
  std::optional<PeerId> find_slot_for(const Ip& requester, Protocol protocol,
                                      const Handler& handler);
  void start_pending(PeerId id, const Datagram& request, Protocol protocol);
  void handle_enet_datagram(PeerId id, const Datagram& datagram, const DatagramInfo& info,
                            const Handler& handler);
  [[nodiscard]] bool reorder_limit_exceeded(PeerId id) const;

  // encryption.cpp
  /// The slot that an encrypted datagram to a listener names, if it is one that has been used.
  [[nodiscard]] std::optional<PeerId> slot_named_by(Bytes datagram) const;
  void handle_protocol_2(secure::Type type, const Datagram& datagram, const Handler& handler);
  void handle_initiation(const Datagram& datagram, const Handler& handler);
  void accept_handshake(const Datagram& initiation, const noise::DhKey& ephemeral,
                        const Handler& handler);
  void handle_handshake_reply(secure::Type type, const Datagram& datagram, const Handler& handler);
  void handle_encrypted(PeerId id, secure::Type type, const Datagram& datagram,
                        const Handler& handler);
  void handle_decrypted(PeerId id, const Datagram& datagram, const Handler& handler);
  void send_path_token(PeerId id, secure::Type type, const Route& route, Bytes token);
  /// `datagram` has room for the header and the tag.
  void send_encrypted(PeerId id, secure::Type type, const Route& route,
                      std::span<std::byte> datagram);
  /// Returns false if the datagram must not be sent.
  [[nodiscard]] bool seal(PeerId id, secure::Type type, std::span<std::byte> datagram);

  Socket& socket_;
  Platform& platform_;
  bool listens_;
  const secure::Responder* responder_;
  std::function<Bytes(const Datagram&)> on_non_enet_datagram_;
  WorkerPool* workers_;
  std::function<bool(const TransportEvent&)> on_packet_in_parallel_;
  std::function<void(PeerId, std::size_t)> prefetch_in_parallel_;
  /// Used only with `workers_`.
  InputBatch batch_;
  ConnectLimits connect_limits_;
  Time now_ = platform_.now();
  Traffic traffic_;
  /// 0xFF is ENet's initial session id, and means none.
  enet_uint8 established_session_id_ = 0xFF;
  /// Sending has raised an event, or an exception from the handler has left some input.
  bool events_waiting_ = false;
  /// New connections get only slots below this index.
  std::size_t slot_limit_;
  /// All slots from this index on are free.
  std::size_t slots_used_ = 0;
  /// Declared before `peers_`, whose packets refer to the slots while it is destroyed.
  std::vector<PeerSlot> slots_;
  EnetPeers peers_;
};

}  // namespace tickwire
