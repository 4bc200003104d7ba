// Implements Transport with ENet. enet_transport.cpp drives ENet, incoming_datagrams.cpp finds each
// datagram's connection, and encryption.cpp is the layer of protocol 2 between the socket and ENet.
//
// ENet never sees a real address: a peer's "host" is its slot plus one, and the slot holds the
// route.
#pragma once

#include <vector>

#include "net/platform/enet_platform.hpp"
#include "net/secure/path_validator.hpp"
#include "net/transport/cipher_queue.hpp"
#include "net/transport/connect_limits.hpp"
#include "net/transport/transport.hpp"

namespace tickwire {

class EnetTransport final : public Transport, private EnetDriver {
 public:
  EnetTransport(Socket& socket, Platform& platform, const TransportOptions& options);

  std::optional<PeerId> connect(const Address& address, Protocol protocol) override;
  void mark_established(PeerId id) override;
  void limit_peers(std::size_t count) override;

  void receive(const Handler& handler) override;
  void send(PeerId id, Channel channel, Bytes bytes) override;
  void send_blob_packet(PeerId id, Bytes bytes) override;
  void flush_except(std::optional<PeerId> skipped) override;
  void flush_peer(PeerId id, Duration min_resend_timeout) override;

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
  static constexpr std::size_t channel_count = 2;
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
    std::uint32_t close_code = 0;
  };

  struct Incoming {
    PeerId slot = 0;
    Bytes bytes;
    bool connecting = false;
  };

  [[nodiscard]] ENetPeer& peer(PeerId id) const { return peers_[id]; }
  [[nodiscard]] bool enet_in_use(PeerId id) const {
    return peer(id).state != ENET_PEER_STATE_DISCONNECTED;
  }
  /// An encrypted connection holds its slot before ENet knows of it.
  [[nodiscard]] bool in_use(PeerId id) const { return slots_[id].encryption || enet_in_use(id); }

  // enet_transport.cpp
  [[nodiscard]] std::optional<PeerId> free_slot() const;
  void init_slot(PeerId id, const Route& route, Protocol protocol);
  void feed_enet(PeerId id, Bytes bytes, bool connecting);
  void send_queued(PeerId id, Duration min_resend_timeout);
  void service(PeerId first_to_send_to, std::size_t count, ENetEvent* event);
  template <typename Call>
  void with_visible_peers(PeerId first, std::size_t count, Call call_enet);
  void show_peers(PeerId first, std::size_t count);
  void dispatch(const Handler& handler, Time arrived);
  void emit_event(const ENetEvent& event, const Handler& handler, Time arrived);
  /// With an `encryptor`, the datagram is not encrypted yet.
  void transmit(const Route& route, Bytes datagram,
                std::optional<secure::Encryptor> encryptor = {});
  void flush_socket();
  [[nodiscard]] bool use_workers() const { return workers_ != nullptr && workers_->enabled(); }

  [[nodiscard]] std::uint32_t clock_ms() const override;
  std::size_t read(ENetAddress& from, std::span<std::byte> into) override;
  void write(const ENetAddress& to, std::span<const ENetBuffer> parts) override;

  // incoming_datagrams.cpp
  void handle_queued_datagrams(const Handler& handler);
  void handle_datagram(const Datagram& datagram, const Handler& handler,
                       const std::optional<secure::Decryptor>& decryptor = {});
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
  [[nodiscard]] std::optional<secure::Decryptor> decryptor_for(Bytes datagram) const;
  void handle_protocol_2(secure::Type type, const Datagram& datagram, const Handler& handler,
                         const std::optional<secure::Decryptor>& decryptor);
  void handle_initiation(const Datagram& datagram, const Handler& handler);
  void accept_handshake(const Datagram& initiation, const noise::DhKey& ephemeral,
                        const Handler& handler);
  void handle_handshake_reply(secure::Type type, const Datagram& datagram, const Handler& handler);
  void handle_encrypted(PeerId id, secure::Type type, const Datagram& datagram,
                        const Handler& handler, const std::optional<secure::Decryptor>& decryptor);
  void handle_decrypted(PeerId id, const Datagram& datagram, const Handler& handler);
  void send_path_token(PeerId id, secure::Type type, const Route& route, Bytes token);
  /// `datagram` has room for the header and the tag.
  void send_encrypted(PeerId id, secure::Type type, const Route& route,
                      std::span<std::byte> datagram);

  Socket& socket_;
  Platform& platform_;
  bool listens_;
  const secure::Responder* responder_;
  std::function<Bytes(const Datagram&)> on_non_enet_datagram_;
  WorkerPool* workers_;
  /// Datagrams wait in these only while the workers are in use.
  CipherQueue<secure::Decryptor> to_decrypt_;
  CipherQueue<secure::Encryptor> to_encrypt_;
  ConnectLimits connect_limits_;
  Time now_ = platform_.now();
  Traffic traffic_;
  /// 0xFF is ENet's initial session id, and means none.
  enet_uint8 established_session_id_ = 0xFF;
  /// ENet gets one datagram at a time, so that each event has the right time of arrival.
  Incoming incoming_;
  ENetEvent first_event_{};
  /// New connections get only slots below this index.
  std::size_t slot_limit_;
  /// All slots from this index on are free.
  std::size_t slots_used_ = 0;
  /// Declared before `host_`, whose packets refer to the slots while it is destroyed.
  std::vector<PeerSlot> slots_;
  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
  /// `host_->peers` changes during calls into ENet. See `show_peers`.
  ENetPeer* peers_ = host_->peers;
};

}  // namespace tickwire
