// First messages of protocol 2 from addresses that are not proved, and floods of them.
#include <map>

#include "net/testing/dot_match.hpp"
#include "net/transport/transport.hpp"

namespace {

/// Starts handshakes from one address, and never completes a connection.
struct HandshakeFlooder {
  explicit HandshakeFlooder(DotMatch& match)
      : server{match.address()}, machine{match.network.add_machine()} {}

  void send(Bytes datagram) {
    socket->send({.remote = server}, datagram);
    bytes_sent += datagram.size();
  }

  /// Each has its own ephemeral key, which is all that the server sees of a client.
  void send_initiations(int count) {
    for (int i = 0; i < count; ++i) {
      std::vector<std::byte>& initiation = initiations.emplace_back(secure::initiation_bytes);
      initiation[0] = static_cast<std::byte>(secure::Type::initiation);
      machine.fill_secret(std::span{initiation}.subspan(1, noise::key_bytes));
      secure::write_little_endian(initiations.size() - 1, std::span{initiation}.subspan(1, 4));
      send(initiation);
    }
  }

  void receive() {
    while (const std::optional<Datagram> reply = socket->receive()) {
      bytes_received += reply->bytes.size();
      if (secure::type_of(reply->bytes) == secure::Type::response) {
        ++responses;
        continue;
      }
      ++cookies;
      auto& initiation = initiations.at(secure::read_little_endian(reply->bytes.subspan(1, 4)));
      const bool first_cookie = initiation.back() == std::byte{};
      if (!returns_cookies || !first_cookie) continue;
      initiation.back() = std::byte{1};
      std::ranges::copy(reply->bytes.last(16), &initiation[1 + noise::key_bytes]);
      send(initiation);
    }
  }

  Address server;
  Machine& machine;
  std::unique_ptr<Socket> socket = machine.open({.busy = true});
  std::vector<std::vector<std::byte>> initiations;
  bool returns_cookies = false;

  std::size_t bytes_sent = 0;
  std::size_t bytes_received = 0;
  int cookies = 0;
  int responses = 0;
};

struct HandshakeFloodFixture : DotMatch {
  /// Floods for a second. A player must miss no snapshot, and a newcomer must get in.
  void check_flood_is_harmless(int per_10_ms) {
    const Guest& player = join();
    run(1s);
    const std::uint64_t before = player.client.stats().snapshots;
    const Guest* newcomer = nullptr;
    for (int round = 0; round < 100; ++round) {
      if (round == 30) newcomer = &connect();
      flooder.send_initiations(per_10_ms);
      run(10ms);
      flooder.receive();
    }
    CHECK(player.client.stats().snapshots - before == Dots::snapshot_rate);
    CHECK(newcomer->client.state() == ClientState::playing);
  }

  HandshakeFlooder flooder{*this};
};

}  // namespace

TEST_CASE_FIXTURE(HandshakeFloodFixture,
                  "an unproved address gets only small cookies, and no state") {
  check_flood_is_harmless(500);
  run(10s);
  flooder.receive();

  // The flood is above the limit for all addresses together, but gets only its own address's share.
  CHECK(flooder.cookies > 4000);
  CHECK(flooder.cookies < 1024 + 4100);
  CHECK(flooder.responses == 0);
  CHECK(flooder.bytes_received < flooder.bytes_sent / 5);
}

TEST_CASE_FIXTURE(HandshakeFloodFixture, "an initiation without its padding gets no reply") {
  for (std::size_t size = 1; size < secure::initiation_bytes; ++size) {
    flooder.send(std::vector<std::byte>(size, static_cast<std::byte>(secure::Type::initiation)));
  }
  run(1s);
  flooder.receive();
  CHECK(flooder.bytes_received == 0);
}

TEST_CASE_FIXTURE(HandshakeFloodFixture, "one address gets a limited share of the key exchanges") {
  flooder.returns_cookies = true;
  check_flood_is_harmless(50);
  CHECK(flooder.responses > 48);
  CHECK(flooder.responses <= 48 + 400);
}

TEST_CASE_FIXTURE(HandshakeFloodFixture, "a repeated initiation gets the same response") {
  flooder.returns_cookies = true;
  flooder.send_initiations(1);
  run(50ms);
  flooder.receive();
  flooder.send(flooder.initiations.front());
  run(50ms);

  const Bytes first_bytes = flooder.socket->receive().value().bytes;
  const std::vector<std::byte> first{first_bytes.begin(), first_bytes.end()};
  CHECK(secure::type_of(first) == secure::Type::response);
  CHECK(std::ranges::equal(flooder.socket->receive().value().bytes, first));
}

TEST_CASE("clients that have to wait for a key exchange all join, each on one connection") {
  DotMatch match{{.server = {.max_players = 1000}}};
  match.rules.closed = true;
  Machine& machine = match.network.add_machine();
  for (int i = 0; i < 500; ++i) match.connect_from(machine, {});
  match.run(4s);

  CHECK(match.server.stats().refusals.by_game == 500);
  for (const Guest& guest : match.guests) REQUIRE(inspect(guest.client).connect_attempts() == 1);
}

TEST_CASE_FIXTURE(PasswordMatch, "password challenges are made a few per tick") {
  Machine& machine = network.add_machine();
  const std::unique_ptr<Socket> socket = machine.open({.busy = true});
  const std::unique_ptr<Transport> transport = make_transport(*socket, machine, {.peers = 40});
  for (int i = 0; i < 40; ++i) transport->connect(address(), Protocol::encrypted);

  std::map<Tick, int> challenges_by_tick;
  run(500ms, [&] {
    transport->receive([&](const TransportEvent& event) {
      if (event.kind == TransportEvent::Kind::received) ++challenges_by_tick[world().tick()];
    });
    transport->flush();
  });
  REQUIRE(challenges_by_tick.size() == 2);
  CHECK(challenges_by_tick.begin()->second == 20);
}
