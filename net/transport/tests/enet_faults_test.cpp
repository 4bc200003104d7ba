// Malformed datagrams that ENet 1.3.17 would mishandle.
#include <doctest/doctest.h>
#include <enet/enet.h>

#include "net/testing/raw_peer.hpp"
#include "net/transport/enet_workarounds.hpp"

using namespace std::chrono_literals;
using namespace tickwire;
using testing::Packet;
using testing::RawPeer;

namespace {

ENetProtocolCommandHeader header(int type, int channel, int sequence) {
  return {static_cast<enet_uint8>(type), static_cast<enet_uint8>(channel), htons(sequence)};
}

ENetProtocol reliable(int channel, int sequence, int bytes) {
  return {.sendReliable = {header(ENET_PROTOCOL_COMMAND_SEND_RELIABLE, channel, sequence),
                           htons(bytes)}};
}

ENetProtocol unreliable(int after_reliable, int sequence, int bytes) {
  return {.sendUnreliable = {header(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, 1, after_reliable),
                             htons(sequence), htons(bytes)}};
}

struct FragmentFields {
  int first_sequence = 1;
  int bytes = 0;
  int count = 0;
  int number = 0;
  int total = 0;
  int offset = 0;
};

ENetProtocol fragment(const FragmentFields& fields, int channel = 0) {
  return {.sendFragment = {header(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, channel, 1),
                           htons(fields.first_sequence), htons(fields.bytes), htonl(fields.count),
                           htonl(fields.number), htonl(fields.total), htonl(fields.offset)}};
}

/// A server with one connection, whose client writes its datagrams by hand.
struct HandcraftedClient {
  explicit HandcraftedClient(bool has_session = true) {
    server.has_session = has_session;
    for (int i = 0; i < 5; ++i, advance(20ms)) client.update();
    REQUIRE(server.connected);
  }

  void advance(Duration length) {
    network.advance_to(network.now() + length);
    server.update();
  }

  void send(const ENetProtocol& command, std::size_t payload_bytes = 0, int copies = 1) {
    // Slot 0 and session 0, with no time.
    Packet datagram(2);
    const Bytes bytes = std::as_bytes(std::span{&command, 1})
                            .first(enet_protocol_command_size(command.header.command));
    for (int i = 0; i < copies; ++i) {
      datagram.insert(datagram.end(), bytes.begin(), bytes.end());
      datagram.resize(datagram.size() + payload_bytes);
    }
    client.socket->send({server.machine.address(default_port)}, datagram);
    advance(1ms);
  }

  VirtualNetwork network{1};
  RawPeer server{network.add_machine()};
  RawPeer client{network.add_machine(), server.machine.address(default_port)};
};

}  // namespace

TEST_CASE_FIXTURE(HandcraftedClient,
                  "fragments that would leave holes in a packet never reach ENet") {
  FragmentFields first;
  FragmentFields second;
  SUBCASE("empty ones") {
    first = {.count = 2, .total = 2000};
    second = {.count = 2, .number = 1, .total = 2000, .offset = 1204};
  }
  SUBCASE("overlapping ones") {
    first = {.bytes = 1204, .count = 2, .total = 2000};
    second = {.bytes = 796, .count = 2, .number = 1, .total = 2000};
  }
  SUBCASE("too few") {
    first = second = {.bytes = 1204, .count = 1, .total = 9000};
  }
  SUBCASE("a million for one byte") {
    first = second = {.bytes = 1, .count = 1 << 20, .total = 1};
  }
  SUBCASE("the 32nd fragment, which uses the sign bit") {
    first = second = {.bytes = 1, .count = 32, .number = 31, .total = 32, .offset = 31};
  }
  send(fragment(first), first.bytes);
  send(fragment(second), second.bytes);

  CHECK(server.fault == "a malformed fragment");
  CHECK(server.reliable.empty());
}

TEST_CASE_FIXTURE(HandcraftedClient,
                  "packets that ENet drops unread do not fill the reorder buffer") {
  // Each unreliable packet waits for a reliable sequence number, which a packet of two fragments
  // then skips.
  for (int next = 1; next < 400; next += 2) {
    send(unreliable(next, 1, 1000), 1000);
    send(fragment({next, 1204, 2, 0, 1205, 0}, 1), 1204);
    send(fragment({next, 1, 2, 1, 1205, 1204}, 1), 1);
  }

  CHECK(server.unreliable.size() == 200);
  CHECK(server.fault == "");
}

TEST_CASE_FIXTURE(HandcraftedClient, "the data buffered behind a missing packet is limited") {
  int sent = 0;
  SUBCASE("in bytes") {
    for (; sent < 2000 && server.fault.empty(); ++sent) send(reliable(0, sent + 2, 1024), 1024);
    CHECK(sent == 128);
  }
  SUBCASE("in empty packets, which ENet does not count") {
    for (; sent < 2000 && server.fault.empty(); ++sent) send(unreliable(1, sent + 1, 0));
    CHECK(sent == 1025);
  }
  CHECK(server.fault == "too much out-of-order data");
}

TEST_CASE("a peer without a session gets a much smaller reorder buffer") {
  for (const int bytes : {0, 1200}) {
    HandcraftedClient pending{false};
    int sent = 0;
    for (; sent < 2000 && pending.server.fault.empty(); ++sent) {
      pending.send(reliable(0, sent + 2, bytes), bytes);
    }
    CHECK(sent == 17);
  }
}

TEST_CASE_FIXTURE(HandcraftedClient,
                  "a datagram holds no more packets than ENet would put in one") {
  send(reliable(0, 1, 0), 0, 32);
  CHECK(server.fault == "");
  send(reliable(0, 2, 0), 0, 33);
  CHECK(server.fault == "too many packets in a datagram");
}

TEST_CASE_FIXTURE(HandcraftedClient, "a packet that claims more bytes than it has is refused") {
  send(reliable(0, 1, 100), 99);
  CHECK(server.fault == "a truncated datagram");
}

TEST_CASE_FIXTURE(HandcraftedClient,
                  "an unvalidated address gets few replies after the handshake") {
  const std::uint64_t before = server.transport->traffic().datagrams_sent;
  server.send(Channel::reliable, Packet(40));
  for (int i = 0; i < 500; ++i) advance(20ms);

  CHECK(server.transport->traffic().datagrams_sent - before == 8);
}

TEST_CASE("a packet's send count stays below 32, since ENet 1.3.18 shifts by it") {
  ENetPeer peer{};
  ENetOutgoingCommand command{};
  enet_list_clear(&peer.sentReliableCommands);
  enet_list_insert(enet_list_end(&peer.sentReliableCommands), &command);

  for (int sends = 0; sends < 100; ++sends) {
    REQUIRE(++command.sendAttempts < 32);
    cap_backoff(peer, 0, true);
  }
  CHECK(command.sendAttempts > 0);
}
