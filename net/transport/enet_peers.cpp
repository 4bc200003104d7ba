#include "net/transport/enet_peers.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

namespace tickwire {
namespace {

// ENet never sees a real address. The transport has already found the datagram's peer.
constexpr ENetAddress stand_in_address{1, 1};

/// Enough for a host that is only created and destroyed.
class IdleDriver : public EnetDriver {
  [[nodiscard]] std::uint32_t clock_ms() const override { return 0; }
  std::size_t read(ENetAddress& /*from*/, std::span<std::byte> /*into*/) override { return 0; }
  void write(const ENetAddress& /*to*/, std::span<const ENetBuffer> /*parts*/) override {}
};

ENetHost& host_of_this_thread(const ENetHost& model) {
  thread_local ENetHost host{};
  if (host.channelLimit == 0) {
    host = model;
    enet_list_clear(&host.dispatchQueue);
  }
  return host;
}

// ENet 1.3.18 orders a peer's commands by a counter in the host. Here each peer needs its own,
// which is kept in the field that ENet leaves to its user.
void swap_queue_counter([[maybe_unused]] ENetHost& host, [[maybe_unused]] ENetPeer& peer) {
#if ENET_VERSION >= ENET_VERSION_CREATE(1, 3, 18)
  const enet_uint32 of_host = host.totalQueued;
  std::memcpy(&host.totalQueued, static_cast<void*>(&peer.data), sizeof of_host);
  std::memcpy(static_cast<void*>(&peer.data), &of_host, sizeof of_host);
#endif
}

EnetEvent take(const ENetEvent& event) {
  return {event.type, static_cast<Channel>(event.channelID), event.data, {event.packet, {}}};
}

}  // namespace

/// Lends one peer to this thread's host, and acts as ENet's clock and socket meanwhile.
class EnetPeers::Call final : private EnetDriver {
 public:
  Call(EnetPeers& peers, PeerId id, Protocol protocol = Protocol::plain,
       PeerDatagrams* out = nullptr)
      : peers_{peers},
        peer_{peers[id]},
        host_{host_of_this_thread(*peers.owner_)},
        protocol_{protocol},
        out_{out} {
    peer_.host = &host_;
    host_.peers = &peer_;
    host_.peerCount = 1;
    host_.mtu = max_datagram_bytes;
    host_.maximumWaitingData = peers.max_waiting_bytes_;
    // Otherwise ENet's bandwidth throttle would run, which needs to see every peer.
    host_.bandwidthThrottleEpoch = peers.clock_ms_;
    swap_queue_counter(host_, peer_);
    if (peers.has_event(id)) {
      enet_list_insert(enet_list_end(&host_.dispatchQueue), &peer_.dispatchList);
    }
  }

  ~Call() override {
    // The peer's flag is not enough: a reset clears it, but leaves the peer in the queue.
    if (!enet_list_empty(&host_.dispatchQueue)) enet_list_remove(&peer_.dispatchList);
    swap_queue_counter(host_, peer_);
    peer_.host = peers_.owner_.get();
  }

  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] ENetHost* host() const { return &host_; }

  // enet_host_service sends, receives and sends again. While the peer is hidden, it only receives.
  EnetEvent receive(Bytes datagram) {
    incoming_ = datagram;
    host_.peerCount = 0;
    ENetEvent event{};
    enet_host_service(&host_, &event, 0);
    return take(event);
  }

 private:
  [[nodiscard]] std::uint32_t clock_ms() const override { return peers_.clock_ms_; }

  std::size_t read(ENetAddress& from, std::span<std::byte> into) override {
    const Bytes datagram = std::exchange(incoming_, {});
    host_.peerCount = datagram.empty() ? 0 : 1;
    if (datagram.empty()) return 0;

    assert(datagram.size() <= into.size());
    std::ranges::copy(datagram, into.begin());
    if (peer_.state == ENET_PEER_STATE_DISCONNECTED) {
      limit_requested_mtu(into, protocol_);
    } else {
      rewrite_slot(into, 0);
    }
    from = stand_in_address;
    return datagram.size();
  }

  void write(const ENetAddress& /*to*/, std::span<const ENetBuffer> parts) override {
    const bool encrypted = protocol_ == Protocol::encrypted;
    std::size_t size = 0;
    for (const ENetBuffer& part : parts) size += part.dataLength;
    assert(out_ != nullptr && size <= enet_mtu(protocol_));

    const std::span datagram = out_->add(size + (encrypted ? secure::overhead_bytes : 0));
    std::byte* to = datagram.data() + (encrypted ? secure::header_bytes : 0);
    for (const ENetBuffer& part : parts) {
      to = std::copy_n(static_cast<const std::byte*>(part.data), part.dataLength, to);
    }
  }

  EnetPeers& peers_;
  ENetPeer& peer_;
  ENetHost& host_;
  Protocol protocol_;
  PeerDatagrams* out_;
  Bytes incoming_;
  EnetScope scope_{*this};
};

EnetPeers::EnetPeers(std::size_t count, std::size_t max_waiting_bytes, Platform& platform)
    : max_waiting_bytes_{max_waiting_bytes} {
  IdleDriver driver;
  owner_.reset(create_enet_host(driver, count, enet_channel_count));
  peers_ = owner_->peers;

  platform.fill_secret(std::as_writable_bytes(std::span{&owner_->randomSeed, 1}));
  owner_->maximumPacketSize = max_reliable_bytes;
  for (ENetPeer& peer : std::span{peers_, count}) peer.mtu = max_datagram_bytes;
  set_time(platform.now());
}

void EnetPeers::set_time(Time now) {
  clock_ms_ = static_cast<std::uint32_t>(now.time_since_epoch() / std::chrono::milliseconds{1});
}

void EnetPeers::connect(PeerId id, Protocol protocol) {
  const Call call{*this, id};
  // ENet 1.3.17 asks for the peer's MTU, and 1.3.18 for the host's.
  call.host()->mtu = peers_[id].mtu = enet_mtu(protocol);
  call.host()->randomSeed = owner_->randomSeed;
  enet_host_connect(call.host(), &stand_in_address, enet_channel_count, 0);
  owner_->randomSeed = call.host()->randomSeed;
}

EnetEvent EnetPeers::receive(PeerId id, Bytes datagram, Protocol protocol) {
  return Call{*this, id, protocol}.receive(datagram);
}

bool EnetPeers::has_event(PeerId id) const {
  return (peers_[id].flags & ENET_PEER_FLAG_NEEDS_DISPATCH) != 0;
}

EnetEvent EnetPeers::next_event(PeerId id) {
  ENetEvent event{};
  if (has_event(id)) enet_host_check_events(Call{*this, id}.host(), &event);
  return take(event);
}

void EnetPeers::queue(PeerId id, Channel channel, ENetPacket* packet) {
  const Call call{*this, id};
  if (enet_peer_send(&peers_[id], static_cast<enet_uint8>(channel), packet) != 0) {
    enet_packet_destroy(packet);
  }
}

void EnetPeers::send_queued(PeerId id, Protocol protocol, PeerDatagrams& out) {
  enet_host_service(Call{*this, id, protocol, &out}.host(), nullptr, 0);
}

void EnetPeers::disconnect_later(PeerId id, std::uint32_t code, Protocol protocol,
                                 PeerDatagrams& out) {
  const Call call{*this, id, protocol, &out};
  enet_peer_disconnect_later(&peers_[id], code);
}

void EnetPeers::disconnect_now(PeerId id, std::uint32_t code, Protocol protocol,
                               PeerDatagrams& out) {
  const Call call{*this, id, protocol, &out};
  enet_peer_disconnect_now(&peers_[id], code);
}

void EnetPeers::reset(PeerId id) {
  const Call call{*this, id};
  enet_peer_reset(&peers_[id]);
}

}  // namespace tickwire
