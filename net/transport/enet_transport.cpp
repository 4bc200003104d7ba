// ENet never sees a real address: a peer's "host" is its slot plus one, and the slot holds the
// route.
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
constexpr Duration half_open_limit = 5s;
constexpr Duration closing_limit = 1s;
// A flood must not keep a server from its tick.
constexpr int max_datagrams_per_receive = 16'384;
// A client sends about 70 a second. The excess is ignored, as if it had been lost.
constexpr int packet_burst = 2000;
constexpr Duration packet_interval = 1ms;

/// What may wait behind a lost packet. ENet's default is 32 MB for each peer, in any number.
struct WaitingLimit {
  std::size_t packets;
  std::size_t bytes;
};
constexpr WaitingLimit waiting_from_client{1024, 128 << 10};
// All that waits is walked after each datagram, and one with no session has only a hello to send.
constexpr WaitingLimit waiting_from_stranger{16, 2 * max_reliable_bytes};
constexpr WaitingLimit waiting_from_server{20'000, 1 << 20};

struct Slot {
  Route route;
  Traffic traffic;
  std::size_t unacknowledged_bytes = 0;
  RateLimit packets{packet_burst, packet_interval};
  /// ENet's handshake can be finished blind, so a caller's address is in doubt until it speaks.
  bool proven = false;
  bool stranger = false;
  bool flushed_separately = false;
  /// When a half-open or closing connection is given up.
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
        answer_other_{options.answer_other},
        waiting_limit_{listens_ ? waiting_from_client : waiting_from_server},
        connect_limits_{options.peers},
        slots_(options.peers),
        host_{create_enet_host(*this, options.peers, channel_count), enet_host_destroy} {
    platform.fill_secret(std::as_writable_bytes(std::span{&host_->randomSeed, 1}));
    host_->maximumPacketSize = max_reliable_bytes;
    host_->maximumWaitingData = waiting_limit_.bytes;
    host_->mtu = max_datagram_bytes;
    for (PeerId id = 0; id < slots_.size(); ++id) peer(id).mtu = max_datagram_bytes;
  }

  std::optional<PeerId> connect(const Address& address) override {
    const std::optional<PeerId> id = free_slot();
    if (!id) return std::nullopt;

    // An answer to an abandoned attempt must not reach the next one in its slot, so each goes by
    // another number on the wire. The number modulo the count of slots is the slot.
    const std::size_t round = traffic_.dials++ % (max_peers / slots_.size());
    peer(*id).incomingPeerID = *id + round * slots_.size();
    // The kept connection still sends, perhaps to the very slot that this one is given. ENet
    // answers with another session id than the one that we name, and then drops those datagrams.
    peer(*id).outgoingSessionID = kept_session_id_;

    const ENetAddress handle = handle_of(*id);
    if (enet_host_connect(host_.get(), &handle, channel_count, 0) == nullptr)
      throw std::bad_alloc{};
    claim(*id, {.remote = address});
    slots_[*id].proven = true;
    return id;
  }

  void keep(PeerId id) override {
    slots_[id].stranger = false;
    connect_limits_.keep(id);
    kept_session_id_ = peer(id).outgoingSessionID;
  }

  void receive(const Handler& handler) override {
    now_ = platform_.now();
    dispatch(handler, now_);
    for (int count = 0; count < max_datagrams_per_receive; ++count) {
      const std::optional<Datagram> datagram = socket_.receive();
      if (!datagram) break;
      take(*datagram, handler);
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
        static_cast<Slot*>(done->userData)->unacknowledged_bytes -= done->dataLength;
      };
    }
    if (enet_peer_send(&peer(id), static_cast<enet_uint8>(channel), packet) != 0) {
      enet_packet_destroy(packet);
    }
  }

  void flush_except(std::optional<PeerId> left_out) override {
    now_ = platform_.now();
    while (slots_used_ > 0 && !in_use(slots_used_ - 1)) --slots_used_;
    for (PeerId id = 0; id < slots_used_; ++id) {
      if (slots_[id].flushed_separately || !in_use(id) || id == left_out) continue;
      if (slots_[id].deadline && now_ >= *slots_[id].deadline) {
        give_up(id);
      } else {
        send_queued(id, {});
      }
    }
    socket_.flush();
  }

  void flush_peer(PeerId id, Duration patience) override {
    slots_[id].flushed_separately = true;
    send_queued(id, patience);
  }

  void close(PeerId id, std::uint32_t code) override {
    const EnetScope scope{*this};
    slots_[id].closing = true;
    slots_[id].flushed_separately = false;
    slots_[id].close_code = code;
    slots_[id].deadline = platform_.now() + closing_limit;
    enet_peer_disconnect_later(&peer(id), code);
  }

  void close_now(PeerId id, std::uint32_t code) override {
    ENetPeer& leaving = peer(id);
    showing_only(id, 1, [&] { enet_peer_disconnect_now(&leaving, code); });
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
  static ENetAddress handle_of(PeerId id) { return {static_cast<enet_uint32>(id + 1), 1}; }

  // ENet, too, takes the first.
  [[nodiscard]] std::optional<PeerId> free_slot() const {
    for (PeerId id = 0; id < slots_.size(); ++id) {
      if (!in_use(id)) return id;
    }
    return std::nullopt;
  }

  void claim(PeerId id, const Route& route) {
    slots_[id] = {.route = route};
    slots_used_ = std::max(slots_used_, id + 1);
    disable_timeouts(peer(id));
  }

  void give_up(PeerId id) {
    if (slots_[id].closing) {
      close_now(id, slots_[id].close_code);
    } else {
      forget(id);
    }
  }

  void take(const Datagram& datagram, const Handler& handler) {
    ++traffic_.datagrams_received;
    traffic_.bytes_received += datagram.bytes.size();

    const DatagramInfo info = validate_datagram(datagram.bytes);
    if (info.connect_id) {
      if (listens_ && info.fault == nullptr) {
        answer(datagram, *info.connect_id, handler);
      }
      return;
    }

    if (!info.slot) return take_other(datagram);

    const PeerId id = listens_ ? *info.slot : *info.slot % slots_.size();
    if (id >= slots_.size() || peer(id).incomingPeerID != *info.slot) return;
    if (!in_use(id) || slots_[id].route.remote != datagram.route.remote) return;
    ++slots_[id].traffic.datagrams_received;
    slots_[id].traffic.bytes_received += datagram.bytes.size();

    // By the time of arrival, so that what piled up during our own stall is no flood.
    if (listens_ && !slots_[id].packets.allow(datagram.arrived, std::max(info.packets, 1))) {
      return;
    }

    const char* fault = info.fault;
    if (fault == nullptr) {
      feed(id, datagram.bytes, false);
      dispatch(handler, datagram.arrived);
      if (too_much_waits(id)) fault = "too much out of order";
    }
    if (fault != nullptr && peer(id).state == ENET_PEER_STATE_CONNECTED &&
        info.session == peer(id).incomingSessionID) {
      handler({.kind = Kind::misbehaved, .peer = id, .fault = fault});
    }
  }

  // At its limit ENet refuses even the packet that the rest wait for, and so is stuck for good.
  [[nodiscard]] bool too_much_waits(PeerId id) const {
    const std::size_t packets = recount_waiting(peer(id));
    if (packets == 0) return false;
    const WaitingLimit& limit = slots_[id].stranger ? waiting_from_stranger : waiting_limit_;
    return packets > limit.packets || peer(id).totalWaitingData >= limit.bytes;
  }

  void take_other(const Datagram& datagram) {
    const Bytes reply = answer_other_ ? answer_other_(datagram) : Bytes{};
    if (reply.empty()) return;
    ++traffic_.datagrams_sent;
    traffic_.bytes_sent += reply.size();
    socket_.send(datagram.route, reply);
    socket_.flush();
  }

  void answer(const Datagram& request, std::uint32_t connect_id, const Handler& handler) {
    const Ip& caller = request.route.remote.ip;
    if (!connect_limits_.allow(caller, request.arrived)) return;
    for (PeerId id = 0; id < slots_used_; ++id) {
      const bool repeated = in_use(id) && peer(id).connectID == connect_id &&
                            slots_[id].route.remote == request.route.remote;
      if (repeated) return;
    }
    std::optional<PeerId> id = free_slot();
    if (!id) id = make_room(caller, handler);
    if (!id) return;

    feed(*id, request.bytes, true);
    if (!in_use(*id)) return;
    claim(*id, request.route);
    slots_[*id].stranger = true;
    slots_[*id].deadline = now_ + half_open_limit;
    connect_limits_.note_request(*id, caller, request.arrived);
  }

  // Without a word: a real client dials again, and a forged address is spared a datagram.
  std::optional<PeerId> make_room(const Ip& newcomer, const Handler& handler) {
    const std::optional<PeerId> id = connect_limits_.slot_to_evict(newcomer);
    if (!id) return std::nullopt;

    const bool reported = !slots_[*id].deadline;
    forget(*id);
    if (reported) handler({.kind = Kind::closed, .peer = *id});
    return id;
  }

  void feed(PeerId id, Bytes bytes, bool connecting) {
    incoming_ = {id, bytes, connecting};
    service(0, 0, &first_event_);
  }

  void send_queued(PeerId id, Duration patience) {
    cap_backoff(peer(id), static_cast<enet_uint32>(patience / 1ms), slots_[id].proven);
    pin_throttle(peer(id));
    service(id, 1, nullptr);
  }

  // ENet's one call sends, reads and sends again, and each send walks all peers. Showing it fewer
  // peers for the sends splits it into a read and a write.
  void service(PeerId first_to_send_to, std::size_t count, ENetEvent* event) {
    // Otherwise each join or leave sends a reliable packet to everyone.
    host_->bandwidthThrottleEpoch = clock_ms();
    showing_only(first_to_send_to, count, [&] { enet_host_service(host_.get(), event, 0); });
  }

  template <typename Call>
  void showing_only(PeerId first, std::size_t count, Call call_enet) {
    const EnetScope scope{*this};
    host_->peers += first;
    host_->peerCount = count;
    call_enet();
    host_->peers -= first;
    host_->peerCount = slots_.size();
  }

  void dispatch(const Handler& handler, Time arrived) {
    ENetEvent event = std::exchange(first_event_, {});
    if (event.type != ENET_EVENT_TYPE_NONE) report(event, handler, arrived);
    while (enet_host_check_events(host_.get(), &event) > 0) report(event, handler, arrived);
  }

  void report(const ENetEvent& event, const Handler& handler, Time arrived) {
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet{event.packet,
                                                                             enet_packet_destroy};
    const PeerId id = event.peer - host_->peers;
    if (slots_[id].closing) return;

    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      slots_[id].proven = true;
      handler({.kind = Kind::received,
               .peer = id,
               .arrived = arrived,
               .channel = static_cast<Channel>(event.channelID),
               .bytes = std::as_bytes(std::span{packet->data, packet->dataLength})});
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      handler({.kind = Kind::closed, .peer = id, .code = event.data});
    } else {
      slots_[id].deadline.reset();
      connect_limits_.note_connected(id);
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
    if (!listens_) rename_slot(into, incoming.slot);
    from = handle_of(incoming.slot);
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

    Slot& slot = slots_[to.host - 1];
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
  std::function<Bytes(const Datagram&)> answer_other_;
  WaitingLimit waiting_limit_;
  ConnectLimits connect_limits_;
  Time now_ = platform_.now();
  Traffic traffic_;
  /// ENet's own first value stands for none.
  enet_uint8 kept_session_id_ = 0xFF;
  /// ENet gets one datagram at a time, so that each event has the right time of arrival.
  Incoming incoming_;
  ENetEvent first_event_{};
  /// No slot from this one on is in use.
  std::size_t slots_used_ = 0;
  /// Before the host, whose packets refer to them as it is destroyed.
  std::vector<Slot> slots_;
  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
};

}  // namespace

std::unique_ptr<Transport> make_transport(Socket& socket, Platform& platform,
                                          const TransportOptions& options) {
  return std::make_unique<EnetTransport>(socket, platform, options);
}

}  // namespace tickwire
