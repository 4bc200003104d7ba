// Stands between one client and its server, and sees each packet.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "net/testing/raw_peer.hpp"

namespace tickwire::testing {

enum class Way { up, down };

struct Passage {
  Way way = Way::up;
  Channel channel = Channel::reliable;
  Packet packet;
};

class Relay {
 public:
  Relay(VirtualNetwork& network, const Address& server)
      : client_side_{network.add_machine()}, server_side_{network.add_machine(), server} {}

  [[nodiscard]] Address address() const { return client_side_.machine.address(default_port); }

  /// `visit` may change a packet before it goes on.
  void update(const std::function<void(Passage&)>& visit) {
    client_side_.update();
    server_side_.update();
    if (!client_side_.connected || !server_side_.connected) return;

    const auto pass = [&](Way way, Channel channel, std::vector<Packet>& packets, RawPeer& to) {
      for (Packet& packet : std::exchange(packets, {})) {
        Passage passage{way, channel, std::move(packet)};
        visit(passage);
        to.send(channel, passage.packet);
      }
    };
    pass(Way::up, Channel::reliable, client_side_.reliable, server_side_);
    pass(Way::up, Channel::unreliable, client_side_.unreliable, server_side_);
    pass(Way::down, Channel::reliable, server_side_.reliable, client_side_);
    pass(Way::down, Channel::unreliable, server_side_.unreliable, client_side_);
  }

 private:
  RawPeer client_side_;
  RawPeer server_side_;
};

}  // namespace tickwire::testing
