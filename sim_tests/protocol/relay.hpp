// Forwards packets between one client and its server, and lets a test read or change each one.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "net/testing/raw_peer.hpp"

namespace tickwire::testing {

enum class PacketDirection { up, down };

struct RelayedPacket {
  PacketDirection direction = PacketDirection::up;
  Channel channel = Channel::reliable;
  Packet packet;
};

class Relay {
 public:
  Relay(VirtualNetwork& network, const Address& server)
      : client_side_{network.add_machine()}, server_side_{network.add_machine(), server} {}

  [[nodiscard]] Address address() const { return client_side_.machine.address(default_port); }

  /// `visit` may change a packet before it is forwarded.
  void update(const std::function<void(RelayedPacket&)>& visit) {
    client_side_.update();
    server_side_.update();
    if (!client_side_.connected || !server_side_.connected) return;

    const auto pass = [&](PacketDirection direction, Channel channel, std::vector<Packet>& packets,
                          RawPeer& to) {
      for (Packet& packet : std::exchange(packets, {})) {
        RelayedPacket relayed{direction, channel, std::move(packet)};
        visit(relayed);
        to.send(channel, relayed.packet);
      }
    };
    pass(PacketDirection::up, Channel::reliable, client_side_.reliable, server_side_);
    pass(PacketDirection::up, Channel::unreliable, client_side_.unreliable, server_side_);
    pass(PacketDirection::down, Channel::reliable, server_side_.reliable, client_side_);
    pass(PacketDirection::down, Channel::unreliable, server_side_.unreliable, client_side_);
  }

 private:
  RawPeer client_side_;
  RawPeer server_side_;
};

}  // namespace tickwire::testing
