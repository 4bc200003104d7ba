// Tests each ENet workaround against the problem that it fixes.
#include <doctest/doctest.h>

#include <algorithm>

#include "net/testing/raw_peer.hpp"
#include "net/transport/enet_validation.hpp"

using namespace std::chrono_literals;
using namespace tickwire;
using testing::Packet;
using testing::RawPeer;

namespace {

struct PeerPair {
  PeerPair() {
    run(100ms);
    REQUIRE((client.connected && server.connected));
  }

  void set_link(const char* words) {
    client.machine.set_link({parse_link(words), parse_link(words)});
  }

  void run(Duration length, const std::function<void()>& each_tick = [] {}) {
    for (const Duration end = network.now() + length; network.now() < end;) {
      network.advance_to(network.now() + 20ms);
      each_tick();
      client.update();
      server.update();
    }
  }

  VirtualNetwork network{1};
  RawPeer server{network.add_machine()};
  RawPeer client{network.add_machine(), server.machine.address(default_port)};
};

}  // namespace

TEST_CASE_FIXTURE(PeerPair, "at 25% loss the reliable channel lags by under 8 s, for ten minutes") {
  set_link("awful");
  std::size_t sent = 0;
  std::size_t max_behind = 0;

  run(10min, [&] {
    client.send(Channel::reliable, Packet(20));
    max_behind = std::max(max_behind, ++sent - server.reliable.size());
  });

  CHECK(max_behind * 20ms < 8s);
  CHECK_FALSE((client.closed || server.closed));
}

TEST_CASE_FIXTURE(PeerPair, "ENet itself never times out a silent peer") {
  set_link("loss 100%");
  client.send(Channel::reliable, Packet(20));
  run(70s);

  set_link("lan");
  run(300ms);
  CHECK(server.reliable.size() == 1);
}

TEST_CASE_FIXTURE(PeerPair, "a rise in the round trip discards no unreliable packet") {
  std::size_t sent = 0;
  const auto send = [&] {
    server.send(Channel::reliable, Packet(20));
    server.send(Channel::unreliable, Packet(400));
    ++sent;
  };
  for (const char* link : {"delay 20ms", "delay 70ms", "delay 200ms"}) {
    set_link(link);
    run(12s, send);
  }
  run(1s);

  CHECK(client.unreliable.size() == sent);
}

TEST_CASE_FIXTURE(PeerPair, "the largest unreliable packet is one datagram, and is not resent") {
  run(1s);
  set_link("loss 100%");
  const Traffic before = server.transport->traffic();
  server.send(Channel::unreliable, Packet(max_unreliable_bytes(Protocol::plain)));
  server.update();
  const Traffic after = server.transport->traffic();

  set_link("lan");
  run(2s);
  CHECK(after.datagrams_sent - before.datagrams_sent == 1);
  CHECK(after.bytes_sent - before.bytes_sent <= 1232);
  CHECK(client.unreliable.empty());
}

TEST_CASE_FIXTURE(PeerPair, "one receive call reads more than ENet's limit of 256 datagrams") {
  for (int i = 0; i < 500; ++i) {
    client.send(Channel::unreliable, Packet(20));
    client.transport->flush();
  }
  run(20ms);

  CHECK(server.unreliable.size() == 500);
}

TEST_CASE_FIXTURE(PeerPair,
                  "a client is limited to 1,000 packets a second, with a burst of 2,000") {
  run(2s, [&] {
    for (int i = 0; i < 200; ++i) client.send(Channel::unreliable, Packet(20));
  });

  CHECK(server.unreliable.size() == doctest::Approx(2000 + 2000).epsilon(0.02));
  CHECK(server.fault == "");
}

TEST_CASE_FIXTURE(PeerPair, "packets queued during a server stall do not exceed the rate limit") {
  for (int i = 0; i < 600; ++i) {
    for (int packet = 0; packet < 10; ++packet) client.send(Channel::unreliable, Packet(20));
    client.update();
    network.advance_to(network.now() + 20ms);
  }
  server.update();

  CHECK(server.unreliable.size() == 6000);
}

TEST_CASE_FIXTURE(PeerPair, "after a stall of either end, a lost packet is resent within 2 s") {
  for (RawPeer* running : {&client, &server}) {
    server.send(Channel::reliable, Packet(1));
    server.update();
    for (int i = 0; i < 1000; ++i) {
      network.advance_to(network.now() + 20ms);
      running->update();
    }
    run(100ms);
    client.reliable.clear();

    set_link("loss 100%");
    server.send(Channel::reliable, Packet(1));
    run(40ms);
    set_link("lan");
    run(2100ms);
    CHECK(client.reliable.size() == 1);
  }
}

TEST_CASE_FIXTURE(PeerPair,
                  "losing the packet at ENet's unreliable sequence wrap delays no later one") {
  const auto send = [&](int count) {
    for (int i = 0; i < count; ++i) server.send(Channel::unreliable, Packet(1));
    PeerDatagrams datagrams;
    server.transport->prepare_datagrams(server.peer, 2s, datagrams);
    server.transport->send_datagrams(datagrams);
    run(20ms);
  };
  for (int i = 0; i < 255; ++i) send(257);
  REQUIRE(client.unreliable.size() == 65'535);

  set_link("loss 100%");
  send(1);
  set_link("delay 1ms");
  send(1);
  CHECK(client.unreliable.size() == 65'537);
}

TEST_CASE("a forged connection request gets few replies, and frees its slot") {
  VirtualNetwork network{1};
  RawPeer server{network.add_machine()};
  const auto run = [&](Duration length) {
    for (const Duration end = network.now() + length; network.now() < end; server.update()) {
      network.advance_to(network.now() + 20ms);
    }
  };

  for (int i = 0; i < 4; ++i) {
    RawPeer{network.add_machine(), server.machine.address(default_port)}.update();
  }
  run(6s);
  CHECK(server.transport->traffic().datagrams_sent == 4 * 8);

  RawPeer honest{network.add_machine(), server.machine.address(default_port)};
  for (int i = 0; i < 5; ++i, run(20ms)) honest.update();
  CHECK(server.connected);
}
