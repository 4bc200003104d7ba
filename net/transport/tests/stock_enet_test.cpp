// Our transport against an ENet with its own clock and sockets.
#include <doctest/doctest.h>
#include <enet/enet.h>

#include "net/testing/raw_peer.hpp"
#include "net/transport/enet_validation.hpp"

using namespace std::chrono_literals;
using namespace tickwire;
using testing::Packet;

namespace {

/// A plain ENet client on a real socket, which connects to our transport in the same process.
struct StockClient {
  explicit StockClient(enet_uint32 mtu = 1400) {
    const ENetAddress to{htonl(INADDR_LOOPBACK), socket->address().port};
    // ENet 1.3.17 uses the peer's MTU, and 1.3.18 the host's.
    host->peers[0].mtu = host->mtu = mtu;
    peer = enet_host_connect(host.get(), &to, 2, 0);
  }

  void run_until(const std::function<bool()>& done) {
    const Time deadline = system_platform().now() + 30s;
    while (!done()) {
      REQUIRE(system_platform().now() < deadline);
      ENetEvent event;
      if (enet_host_service(host.get(), &event, 1) > 0) enet_packet_destroy(event.packet);
      ours->receive([&](const TransportEvent& seen) {
        if (seen.kind == TransportEvent::Kind::connected) connected = true;
        received += seen.bytes.size();
        if (!seen.fault.empty()) fault = seen.fault;
      });
      ours->flush();
    }
  }

  void send(std::size_t size, enet_uint32 flags) {
    run_until([&] { return connected; });
    enet_peer_send(peer, 0, enet_packet_create(Packet(size).data(), size, flags));
    run_until([&] { return received > 0 || !fault.empty(); });
  }

  std::unique_ptr<Socket> socket = system_platform().open({parse_bind_address("127.0.0.1")});
  std::unique_ptr<Transport> ours = make_transport(*socket, system_platform(), {.listens = true});
  ENetAddress loopback{htonl(INADDR_LOOPBACK), 0};
  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host{
      enet_host_create(&loopback, 1, 2, 0, 0), enet_host_destroy};
  ENetPeer* peer = nullptr;
  bool connected = false;
  std::size_t received = 0;
  std::string fault;
};

}  // namespace

TEST_CASE("stock ENet keeps working beside ours, and talks to it") {
  StockClient stock;
  stock.send(5000, ENET_PACKET_FLAG_RELIABLE);

  CHECK(stock.received == 5000);
  CHECK(stock.peer->mtu == max_datagram_bytes);
}

TEST_CASE("a packet that ENet would mishandle is reported as a protocol violation") {
  SUBCASE("an oversized packet") {
    StockClient stock;
    stock.send(max_reliable_bytes + 1, ENET_PACKET_FLAG_RELIABLE);
    CHECK(stock.fault == "an oversized message");
  }
  SUBCASE("an unreliable fragment") {
    StockClient stock;
    stock.send(3000, ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    CHECK(stock.fault == "a kind of ENet packet that the protocol does not use");
  }
  SUBCASE("an unsequenced packet") {
    StockClient stock;
    stock.send(20, ENET_PACKET_FLAG_UNSEQUENCED);
    CHECK(stock.fault == "a kind of ENet packet that the protocol does not use");
  }
  SUBCASE("an MTU too small for a snapshot") {
    StockClient stock{600};
    stock.run_until([&] { return !stock.fault.empty(); });
    CHECK(stock.fault.find("MTU") != std::string::npos);
  }
}
