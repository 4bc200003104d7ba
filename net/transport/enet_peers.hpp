// Runs ENet for one peer at a time, with no socket.
//
// ENet keeps a connection's state in its peer, and uses the host as working memory. So each thread
// has one host, which borrows a peer for the length of a call. Calls for different peers can then
// run on different threads at once.
#pragma once

#include <memory>

#include "net/platform/enet_platform.hpp"
#include "net/transport/transport.hpp"

namespace tickwire {

inline constexpr std::size_t enet_channel_count = 2;

struct EnetEvent {
  struct DestroyPacket {
    void operator()(ENetPacket* owned) const { enet_packet_destroy(owned); }
  };

  ENetEventType type = ENET_EVENT_TYPE_NONE;
  Channel channel = Channel::reliable;
  std::uint32_t code = 0;
  std::unique_ptr<ENetPacket, DestroyPacket> packet{};
};

class EnetPeers {
 public:
  EnetPeers(std::size_t count, std::size_t max_waiting_bytes, Platform& platform);

  ENetPeer& operator[](PeerId id) const { return peers_[id]; }
  void set_time(Time now);

  void connect(PeerId id, Protocol protocol);
  /// Passes ENet a validated datagram, which is a connection request if the peer is not in use.
  /// Returns the peer's first event.
  EnetEvent receive(PeerId id, Bytes datagram, Protocol protocol);
  [[nodiscard]] bool has_event(PeerId id) const;
  EnetEvent next_event(PeerId id);

  /// Takes ownership of the packet.
  void queue(PeerId id, Channel channel, ENetPacket* packet);
  /// These three append to `out`. Each datagram has room for what `protocol` adds to it.
  void send_queued(PeerId id, Protocol protocol, PeerDatagrams& out);
  void disconnect_later(PeerId id, std::uint32_t code, Protocol protocol, PeerDatagrams& out);
  void disconnect_now(PeerId id, std::uint32_t code, Protocol protocol, PeerDatagrams& out);
  void reset(PeerId id);

 private:
  class Call;

  /// It only owns the peers, and never runs.
  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> owner_{nullptr, enet_host_destroy};
  ENetPeer* peers_ = nullptr;
  std::size_t max_waiting_bytes_;
  std::uint32_t clock_ms_ = 0;
};

}  // namespace tickwire
