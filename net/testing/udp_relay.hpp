// Forwards datagrams between one client and its server, as someone on the network path could. A
// test can read, change, drop or repeat each one.
#pragma once

#include <functional>
#include <vector>

#include "net/netsim/virtual_network.hpp"

namespace tickwire::testing {

class UdpRelay {
 public:
  struct RelayedDatagram {
    bool to_server = true;
    std::vector<std::byte> bytes;
  };

  UdpRelay(VirtualNetwork& network, const Address& server)
      : machine_{network.add_machine()}, server_{server} {}
  UdpRelay(const UdpRelay&) = delete;
  UdpRelay& operator=(const UdpRelay&) = delete;

  /// Where the client connects.
  [[nodiscard]] Address address() const { return machine_.address(default_port); }

  /// Calls `intercept` for each datagram that has arrived.
  void update() {
    while (const std::optional<Datagram> datagram = client_side_->receive()) {
      client_ = datagram->route.remote;
      intercept({true, {datagram->bytes.begin(), datagram->bytes.end()}});
    }
    while (const std::optional<Datagram> datagram = server_side_->receive()) {
      intercept({false, {datagram->bytes.begin(), datagram->bytes.end()}});
    }
  }

  void forward(const RelayedDatagram& datagram) {
    if (datagram.to_server) {
      server_side_->send({.remote = server_}, datagram.bytes);
    } else {
      client_side_->send({.remote = client_}, datagram.bytes);
    }
  }

  /// From now on the server sees the client at another port.
  void change_port() { server_side_ = machine_.open({}); }

  std::function<void(RelayedDatagram)> intercept = [this](const RelayedDatagram& datagram) {
    forward(datagram);
  };

 private:
  Machine& machine_;
  Address server_;
  Address client_;
  std::unique_ptr<Socket> client_side_ = machine_.open({.bind = {.port = default_port}});
  std::unique_ptr<Socket> server_side_ = machine_.open({});
};

}  // namespace tickwire::testing
