// Implements Transport with ENet. ENet never sees a real address: a peer's "host" is its slot plus
// one, and the slot holds the route.
#include <algorithm>
#include <array>
#include <cassert>
#include <new>
#include <utility>
#include <vector>

#include "net/platform/enet_platform.hpp"
#include "net/transport/connect_limits.hpp"
#include "net/transport/enet_workarounds.hpp"
#include "net/transport/transport.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using Kind = TransportEvent::Kind;

constexpr std::size_t channel_count = 2;
constexpr Duration half_open_timeout = 5s;
constexpr Duration graceful_close_timeout = 1s;
// A flood must not delay the server's tick.
constexpr int max_datagrams_per_receive = 16'384;
// Each client's packet rate limit; a real client sends about 70 a second. The excess is dropped as
// if it had been lost.
constexpr int packet_burst = 2000;
constexpr Duration packet_interval = 1ms;

/// How much may be buffered behind a lost packet. By default ENet allows 32 MB per peer, in any
/// number of packets.
struct ReorderLimit {
  std::size_t packets;
  std::size_t bytes;
};
constexpr ReorderLimit client_reorder_limit{1024, 128 << 10};
// The buffer is scanned after each datagram, and a peer without a session needs only its hello.
constexpr ReorderLimit pending_reorder_limit{16, 2 * max_reliable_bytes};
constexpr ReorderLimit server_reorder_limit{20'000, 1 << 20};

struct PeerSlot {
  Route route;
  Traffic traffic;
  std::size_t unacknowledged_bytes = 0;
  RateLimit packets{packet_burst, packet_interval};
  /// A forged address can complete ENet's handshake, so an incoming connection's address is not
  /// validated until it sends a packet.
  bool address_validated = false;
  bool pending = false;
  bool flushed_separately = false;
  /// When a half-open or closing connection times out.
  std::optional<Time> deadline;
  bool closing = false;
  std::uint32_t close_code = 0;
};

class EnetTransport final : public Transport, private EnetDriver {
 public:
  EnetTransport(Socket& socket, Platform& platform, const TransportOptions& options)
      : socket_{socket},
        platform_{platform},
        listens_{options.listens},
        on_non_enet_datagram_{options.on_non_enet_datagram},
        reorder_limit_{listens_ ? client_reorder_limit : server_reorder_limit},
        connect_limits_{options.peers},
        slots_(options.peers),
        host_{create_enet_host(*this, options.peers, channel_count), enet_host_destroy} {
    platform.fill_secret(std::as_writable_bytes(std::span{&host_->randomSeed, 1}));
    host_->maximumPacketSize = max_reliable_bytes;
    host_->maximumWaitingData = reorder_limit_.bytes;
    host_->mtu = max_datagram_bytes;
    for (PeerId id = 0; id < slots_.size(); ++id) peer(id).mtu = max_datagram_bytes;
  }

  std::optional<PeerId> connect(const Address& address) override {
    const std::optional<PeerId> id = free_slot();
    if (!id) return std::nullopt;

    // A reply to an abandoned attempt must not reach the next attempt in the same slot, so each
    // attempt has its own peer id on the wire. That id modulo the number of slots is the slot.
    const std::size_t generation = traffic_.connect_attempts++ % (max_peers / slots_.size());
    peer(*id).incomingPeerID = *id + generation * slots_.size();
    // Our established connection still sends, perhaps to the same server slot that this attempt is
    // given. ENet picks a session id other than the one that we name here, and so drops the old
    // connection's datagrams.
    peer(*id).outgoingSessionID = established_session_id_;

    const ENetAddress enet_address = enet_address_of(*id);
    if (enet_host_connect(host_.get(), &enet_address, channel_count, 0) == nullptr)
      throw std::bad_alloc{};
    init_slot(*id, {.remote = address});
    slots_[*id].address_validated = true;
    return id;
  }

  void mark_established(PeerId id) override {
    slots_[id].pending = false;
    connect_limits_.clear_pending(id);
    established_session_id_ = peer(id).outgoingSessionID;
  }

  void receive(const Handler& handler) override {
    now_ = platform_.now();
    dispatch(handler, now_);
    for (int count = 0; count < max_datagrams_per_receive; ++count) {
      const std::optional<Datagram> datagram = socket_.receive();
      if (!datagram) break;
      handle_datagram(*datagram, handler);
    }
  }

  void send(PeerId id, Channel channel, Bytes bytes) override {
    const bool reliable = channel == Channel::reliable;
    assert(bytes.size() <= (reliable ? max_reliable_bytes : max_unreliable_bytes));

    ENetPacket* const packet =
        enet_packet_create(bytes.data(), bytes.size(), reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (packet == nullptr) throw std::bad_alloc{};
    if (reliable) {
      slots_[id].unacknowledged_bytes += bytes.size();
      packet->userData = &slots_[id];
      packet->freeCallback = [](ENetPacket* done) {
        static_cast<PeerSlot*>(done->userData)->unacknowledged_bytes -= done->dataLength;
      };
    }
    if (enet_peer_send(&peer(id), static_cast<enet_uint8>(channel), packet) != 0) {
      enet_packet_destroy(packet);
    }
  }

  void flush_except(std::optional<PeerId> skipped) override {
    now_ = platform_.now();
    while (slots_used_ > 0 && !in_use(slots_used_ - 1)) --slots_used_;
    for (PeerId id = 0; id < slots_used_; ++id) {
      if (slots_[id].flushed_separately || !in_use(id) || id == skipped) continue;
      if (slots_[id].deadline && now_ >= *slots_[id].deadline) {
        handle_timeout(id);
      } else {
        send_queued(id, {});
      }
    }
    socket_.flush();
  }

  void flush_peer(PeerId id, Duration min_resend_timeout) override {
    slots_[id].flushed_separately = true;
    send_queued(id, min_resend_timeout);
  }

  void close(PeerId id, std::uint32_t code) override {
    const EnetScope scope{*this};
    slots_[id].closing = true;
    slots_[id].flushed_separately = false;
    slots_[id].close_code = code;
    slots_[id].deadline = platform_.now() + graceful_close_timeout;
    enet_peer_disconnect_later(&peer(id), code);
  }

  void close_now(PeerId id, std::uint32_t code) override {
    ENetPeer& leaving = peer(id);
    with_visible_peers(id, 1, [&] { enet_peer_disconnect_now(&leaving, code); });
    socket_.flush();
  }

  void forget(PeerId id) override { enet_peer_reset(&peer(id)); }

  [[nodiscard]] bool closing() const override {
    for (PeerId id = 0; id < slots_used_; ++id) {
      if (in_use(id) && slots_[id].closing) return true;
    }
    return false;
  }

  [[nodiscard]] std::size_t unacknowledged_bytes(PeerId id) const override {
    return slots_[id].unacknowledged_bytes;
  }
  [[nodiscard]] const Address& address(PeerId id) const override { return slots_[id].route.remote; }
  [[nodiscard]] const Traffic& traffic(PeerId id) const override { return slots_[id].traffic; }
  [[nodiscard]] const Traffic& traffic() const override { return traffic_; }

 private:
  [[nodiscard]] ENetPeer& peer(PeerId id) const { return host_->peers[id]; }
  [[nodiscard]] bool in_use(PeerId id) const {
    return peer(id).state != ENET_PEER_STATE_DISCONNECTED;
  }
  static ENetAddress enet_address_of(PeerId id) { return {static_cast<enet_uint32>(id + 1), 1}; }

  // Must match ENet, which also picks the first free slot.
  [[nodiscard]] std::optional<PeerId> free_slot() const {
    for (PeerId id = 0; id < slots_.size(); ++id) {
      if (!in_use(id)) return id;
    }
    return std::nullopt;
  }

  void init_slot(PeerId id, const Route& route) {
    slots_[id] = {.route = route};
    slots_used_ = std::max(slots_used_, id + 1);
    disable_timeouts(peer(id));
  }

  void handle_timeout(PeerId id) {
    if (slots_[id].closing) {
      close_now(id, slots_[id].close_code);
    } else {
      forget(id);
    }
  }

  void handle_datagram(const Datagram& datagram, const Handler& handler) {
    ++traffic_.datagrams_received;
    traffic_.bytes_received += datagram.bytes.size();

    const DatagramInfo info = validate_datagram(datagram.bytes);
    if (info.connect_id) {
      if (listens_ && info.fault == nullptr) {
        handle_connect_request(datagram, *info.connect_id, handler);
      }
      return;
    }

    if (!info.slot) return handle_non_enet_datagram(datagram);

    const PeerId id = listens_ ? *info.slot : *info.slot % slots_.size();
    if (id >= slots_.size() || peer(id).incomingPeerID != *info.slot) return;
    if (!in_use(id) || slots_[id].route.remote != datagram.route.remote) return;
    ++slots_[id].traffic.datagrams_received;
    slots_[id].traffic.bytes_received += datagram.bytes.size();

    // Uses the arrival time, so that datagrams queued during our own stall do not count as a flood.
    if (listens_ && !slots_[id].packets.allow(datagram.arrived, std::max(info.packets, 1))) {
      return;
    }

    const char* fault = info.fault;
    if (fault == nullptr) {
      feed_enet(id, datagram.bytes, false);
      dispatch(handler, datagram.arrived);
      if (reorder_limit_exceeded(id)) fault = "too much out-of-order data";
    }
    if (fault != nullptr && peer(id).state == ENET_PEER_STATE_CONNECTED &&
        info.session == peer(id).incomingSessionID) {
      handler({.kind = Kind::misbehaved, .peer = id, .fault = fault});
    }
  }

  // At its limit ENet refuses even the missing packet, so the connection would be stuck for ever.
  [[nodiscard]] bool reorder_limit_exceeded(PeerId id) const {
    const std::size_t packets = recount_waiting(peer(id));
    if (packets == 0) return false;
    const ReorderLimit& limit = slots_[id].pending ? pending_reorder_limit : reorder_limit_;
    return packets > limit.packets || peer(id).totalWaitingData >= limit.bytes;
  }

  void handle_non_enet_datagram(const Datagram& datagram) {
    const Bytes reply = on_non_enet_datagram_ ? on_non_enet_datagram_(datagram) : Bytes{};
    if (reply.empty()) return;
    ++traffic_.datagrams_sent;
    traffic_.bytes_sent += reply.size();
    socket_.send(datagram.route, reply);
    socket_.flush();
  }

  void handle_connect_request(const Datagram& request, std::uint32_t connect_id,
                              const Handler& handler) {
    const Ip& requester = request.route.remote.ip;
    if (!connect_limits_.allow(requester, request.arrived)) return;
    for (PeerId id = 0; id < slots_used_; ++id) {
      const bool repeated = in_use(id) && peer(id).connectID == connect_id &&
                            slots_[id].route.remote == request.route.remote;
      if (repeated) return;
    }
    std::optional<PeerId> id = free_slot();
    if (!id) id = evict_pending(requester, handler);
    if (!id) return;

    feed_enet(*id, request.bytes, true);
    if (!in_use(*id)) return;
    init_slot(*id, request.route);
    slots_[*id].pending = true;
    slots_[*id].deadline = now_ + half_open_timeout;
    connect_limits_.record_request(*id, requester, request.arrived);
  }

  // The evicted peer is not told: a real client retries, and a forged address should get no
  // datagram.
  std::optional<PeerId> evict_pending(const Ip& requester, const Handler& handler) {
    const std::optional<PeerId> id = connect_limits_.slot_to_evict(requester);
    if (!id) return std::nullopt;

    const bool reported = !slots_[*id].deadline;
    forget(*id);
    if (reported) handler({.kind = Kind::closed, .peer = *id});
    return id;
  }

  void feed_enet(PeerId id, Bytes bytes, bool connecting) {
    incoming_ = {id, bytes, connecting};
    service(0, 0, &first_event_);
  }

  void send_queued(PeerId id, Duration min_resend_timeout) {
    cap_backoff(peer(id), static_cast<enet_uint32>(min_resend_timeout / 1ms),
                slots_[id].address_validated);
    pin_throttle(peer(id));
    service(id, 1, nullptr);
  }

  // enet_host_service sends, receives and sends again, and each send visits every peer. Hiding
  // peers from the sends lets us receive alone, or send to only one peer.
  void service(PeerId first_to_send_to, std::size_t count, ENetEvent* event) {
    // Otherwise each join or leave sends a reliable packet to everyone.
    host_->bandwidthThrottleEpoch = clock_ms();
    with_visible_peers(first_to_send_to, count, [&] { enet_host_service(host_.get(), event, 0); });
  }

  template <typename Call>
  void with_visible_peers(PeerId first, std::size_t count, Call call_enet) {
    const EnetScope scope{*this};
    host_->peers += first;
    host_->peerCount = count;
    call_enet();
    host_->peers -= first;
    host_->peerCount = slots_.size();
  }

  void dispatch(const Handler& handler, Time arrived) {
    ENetEvent event = std::exchange(first_event_, {});
    if (event.type != ENET_EVENT_TYPE_NONE) emit_event(event, handler, arrived);
    while (enet_host_check_events(host_.get(), &event) > 0) emit_event(event, handler, arrived);
  }

  void emit_event(const ENetEvent& event, const Handler& handler, Time arrived) {
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet{event.packet,
                                                                             enet_packet_destroy};
    const PeerId id = event.peer - host_->peers;
    if (slots_[id].closing) return;

    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      slots_[id].address_validated = true;
      handler({.kind = Kind::received,
               .peer = id,
               .arrived = arrived,
               .channel = static_cast<Channel>(event.channelID),
               .bytes = std::as_bytes(std::span{packet->data, packet->dataLength})});
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      handler({.kind = Kind::closed, .peer = id, .code = event.data});
    } else {
      slots_[id].deadline.reset();
      connect_limits_.record_connected(id);
      handler({.kind = Kind::connected, .peer = id, .arrived = arrived});
      if (event.peer->state == ENET_PEER_STATE_CONNECTED &&
          (event.peer->mtu < max_datagram_bytes || event.peer->channelCount < channel_count)) {
        handler({.kind = Kind::misbehaved,
                 .peer = id,
                 .fault = "a connection with under two channels or an MTU below 1,232 bytes"});
      }
    }
  }

  [[nodiscard]] std::uint32_t clock_ms() const override {
    return static_cast<std::uint32_t>(now_.time_since_epoch() / 1ms);
  }

  std::size_t read(ENetAddress& from, std::span<std::byte> into) override {
    const Incoming incoming = std::exchange(incoming_, {});
    host_->peerCount = incoming.bytes.empty() ? 0 : slots_.size();
    if (incoming.bytes.empty()) return 0;

    assert(incoming.bytes.size() <= into.size());
    std::ranges::copy(incoming.bytes, into.begin());
    if (incoming.connecting) limit_requested_mtu(into);
    if (!listens_) rewrite_slot(into, incoming.slot);
    from = enet_address_of(incoming.slot);
    return incoming.bytes.size();
  }

  void write(const ENetAddress& to, std::span<const ENetBuffer> parts) override {
    std::array<std::byte, max_datagram_bytes> datagram;
    std::size_t size = 0;
    for (const ENetBuffer& part : parts) {
      assert(size + part.dataLength <= datagram.size());
      std::copy_n(static_cast<const std::byte*>(part.data), part.dataLength,
                  datagram.data() + size);
      size += part.dataLength;
    }

    PeerSlot& slot = slots_[to.host - 1];
    for (Traffic* traffic : {&slot.traffic, &traffic_}) {
      ++traffic->datagrams_sent;
      traffic->bytes_sent += size;
    }
    socket_.send(slot.route, {datagram.data(), size});
  }

  struct Incoming {
    PeerId slot = 0;
    Bytes bytes;
    bool connecting = false;
  };

  Socket& socket_;
  Platform& platform_;
  bool listens_;
  std::function<Bytes(const Datagram&)> on_non_enet_datagram_;
  ReorderLimit reorder_limit_;
  ConnectLimits connect_limits_;
  Time now_ = platform_.now();
  Traffic traffic_;
  /// 0xFF is ENet's initial session id, and means none.
  enet_uint8 established_session_id_ = 0xFF;
  /// ENet gets one datagram at a time, so that each event has the right time of arrival.
  Incoming incoming_;
  ENetEvent first_event_{};
  /// All slots from this index on are free.
  std::size_t slots_used_ = 0;
  /// Declared before `host_`, whose packets refer to the slots while it is destroyed.
  std::vector<PeerSlot> slots_;
  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
};

}  // namespace

std::unique_ptr<Transport> make_transport(Socket& socket, Platform& platform,
                                          const TransportOptions& options) {
  return std::make_unique<EnetTransport>(socket, platform, options);
}

}  // namespace tickwire
