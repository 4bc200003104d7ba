// Floods of connections, hellos and datagrams, from one address or many, keep no player out.
#include <cstring>

#include "net/base/limits.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"
#include "net/transport/connect_limits.hpp"

using testing::pack;
using Kind = TransportEvent::Kind;

namespace {

/// The connection slots of a server for 64 players.
constexpr int slots = 2 * 64 + 1024;

/// Any number of connections from one address.
struct Flooder {
  explicit Flooder(DotMatch& match, std::size_t peers = max_peers)
      : server{match.address()},
        machine{match.network.add_machine()},
        socket{machine.open({.busy = true})},
        transport{make_transport(*socket, machine, {.peers = peers})} {}

  /// Sends connect requests, and ignores the replies.
  void half_open(int count) {
    for (int i = 0; i < count; ++i) {
      const PeerId peer = *transport->connect(server, Protocol::plain);
      transport->flush();
      transport->forget(peer);
    }
  }

  void connect(int count) {
    for (int i = 0; i < count; ++i) transport->connect(server, Protocol::plain);
  }

  void hello(PeerId peer, wire::Challenge::Reader challenge) {
    ++hellos;
    const std::uint32_t token = one_token ? 0 : hellos;
    transport->send(peer, Channel::reliable, pack<wire::ToServer>([&](auto message) {
                      auto hello = testing::init_hello(message, challenge);
                      std::memcpy(hello.getToken().begin(), &token, sizeof token);
                      hello.setAttempt(hellos);
                    }));
  }

  void update() {
    transport->receive([this](const TransportEvent& event) {
      if (event.kind != Kind::received || event.channel != Channel::reliable) return;
      unpack<wire::ToClient>(event.bytes, [&](wire::ToClient::Reader message) {
        if (message.isChallenge()) ++challenges;
        if (message.isChallenge() && sends_hello) hello(event.peer, message.getChallenge());
        if (message.isWelcome() && leaves) transport->close_now(event.peer, 0);
        if (message.isGoodbye()) last_goodbye = message.getGoodbye().getText();
      });
    });
    transport->flush();
  }

  Address server;
  Machine& machine;
  std::unique_ptr<Socket> socket;
  std::unique_ptr<Transport> transport;

  bool sends_hello = false;
  bool leaves = false;
  bool one_token = false;

  int challenges = 0;
  std::uint32_t hellos = 0;
  std::string last_goodbye;
};

struct FloodFixture : DotMatch {
  FloodFixture() : DotMatch{{.link = "delay 20ms"}} {
    bystander.controls = wander(1);
    run(1s);
  }

  /// Calls `flood` every 10 ms, and checks that the bystander misses no snapshot meanwhile.
  void run_with_flood(Duration length, const std::function<void()>& flood) {
    const std::uint64_t before = bystander.client.stats().snapshots;
    for (Duration spent{}; spent < length; spent += 10ms) {
      flood();
      run(10ms);
    }
    CHECK(bystander.client.stats().snapshots - before == Dots::snapshot_rate * length / 1s);
    CHECK(bystander.client.stats().corrections == 0);
  }

  /// Allows six round trips and a few ticks for the join.
  void check_newcomer_joins(const std::function<void()>& flood) {
    const Guest& newcomer = connect();
    run_with_flood(400ms, flood);
    CHECK(newcomer.client.state() == ClientState::playing);
  }

  Guest& bystander = join();
  Flooder flooder{*this};
};

}  // namespace

TEST_CASE_FIXTURE(FloodFixture, "half-open connections from one address keep nobody out") {
  const auto flood = [&] { flooder.half_open(50); };
  run_with_flood(2s, flood);
  check_newcomer_joins(flood);
}

TEST_CASE_FIXTURE(FloodFixture, "half-open connections from many addresses keep nobody out") {
  const auto flood = [&] {
    for (int i = 0; i < 15; ++i) Flooder{*this, 1}.half_open(1);
  };
  run_with_flood(2s, flood);
  check_newcomer_joins(flood);
}

TEST_CASE_FIXTURE(FloodFixture, "connections that never say hello keep nobody out") {
  flooder.connect(slots + 200);
  const auto flood = [&] { flooder.update(); };
  run_with_flood(1s, flood);
  REQUIRE(flooder.challenges == slots - 1);

  check_newcomer_joins(flood);
  // The evicted connection's timeout must not close the new connection in the same slot.
  run_with_flood(11s, [] {});
  CHECK(rules.departures.empty());
  CHECK(guests.back().client.stats().resumes == 0);
}

TEST_CASE_FIXTURE(FloodFixture, "a queue of hellos from one address delays no other address") {
  flooder.sends_hello = true;
  SUBCASE("each with a token of its own") {}
  SUBCASE("all with the token of a live session") {
    flooder.one_token = true;
    flooder.connect(1);
    run_with_flood(200ms, [&] { flooder.update(); });
    REQUIRE(rules.joined.size() == 2);
  }
  flooder.leaves = !flooder.one_token;

  flooder.connect(1100);
  check_newcomer_joins([&] { flooder.update(); });
  CHECK(flooder.hellos >= 1100);
}

TEST_CASE_FIXTURE(FloodFixture, "an address that keeps joining and leaving is told to wait") {
  flooder.sends_hello = flooder.leaves = true;
  const auto flood = [&] {
    flooder.connect(1);
    flooder.update();
  };
  run_with_flood(10s, flood);

  CHECK(rules.joined.size() - 1 == 192 + 15);
  CHECK(flooder.last_goodbye == "too many have joined from your address; try again in 1 s");
  check_newcomer_joins(flood);
}

TEST_CASE_FIXTURE(FloodFixture, "a player's flood of datagrams costs the others nothing") {
  flooder.sends_hello = true;
  flooder.connect(1);
  run_with_flood(200ms, [&] { flooder.update(); });
  REQUIRE(rules.joined.size() == 2);

  const testing::Packet pulse = pack<wire::Pulse>([](auto /*pulse*/) {});
  const auto flood = [&] {
    for (int i = 0; i < 100; ++i) {
      flooder.transport->send(0, Channel::unreliable, pulse);
      flooder.update();
    }
  };
  run_with_flood(2s, flood);
  check_newcomer_joins(flood);
}

TEST_CASE("the number of players who are away is limited") {
  DotMatch match{{.server = {.max_players = 8}}};
  for (int wave = 0; wave < 4; ++wave) {
    for (int i = 0; i < 8; ++i) match.join().frozen = true;
    match.run(away_timeout + 100ms);
  }
  REQUIRE(match.rules.away_calls == 32);

  CHECK(match.join().client.ending().text ==
        "the server is full: it holds places for players who may come back");
  match.guests.front().frozen = false;
  match.run(3s);
  CHECK(match.rules.back_calls == 1);
}

TEST_CASE("an address may ask for every slot at once, and again within 10 s") {
  ConnectLimits limits{1000};
  const auto allowed_in_10_s = [&](const std::function<Ip(int)>& source) {
    int allowed = 0;
    for (int i = 0; i < 100'000; ++i)
      allowed += limits.allow(source(i), Protocol::plain, Time{i * 100us}) ? 1 : 0;
    return allowed;
  };

  SUBCASE("an IPv4 address") {
    CHECK(allowed_in_10_s([](int) { return ipv4(10, 0, 0, 1); }) == 1000 + 999);
  }
  SUBCASE("all addresses of an IPv6 /64 count as one") {
    const auto source = [](int i) { return Ip{0xfd, 0, 0, 0, 0, 0, 0, 0, std::uint8_t(i)}; };
    CHECK(allowed_in_10_s(source) == 1000 + 999);
  }
  SUBCASE("and all addresses together 2,000 times a second") {
    CHECK(allowed_in_10_s([](int i) { return ipv4(10, i >> 16, i >> 8, i); }) == 4096 + 19'999);
  }
}

TEST_CASE("requests that may be forged do not keep out an address that has been proved") {
  ConnectLimits limits{100};
  const Ip victim = ipv4(10, 0, 0, 1);
  const Ip stranger = ipv4(10, 0, 0, 2);
  while (limits.allow(victim, Protocol::plain, Time{})) continue;
  CHECK(limits.allow(victim, Protocol::encrypted, Time{}));

  SUBCASE("a forged request evicts none of a few proved connections") {
    for (int slot = 0; slot < 100; ++slot) {
      limits.record_request(slot, ipv4(10, 0, 1, slot / 16), Protocol::encrypted, Time{});
    }
    CHECK_FALSE(limits.slot_to_evict(stranger, Protocol::plain));
    CHECK(limits.slot_to_evict(stranger, Protocol::encrypted));
  }
  SUBCASE("requests forged as the victim give way to the victim") {
    for (int slot = 0; slot < 100; ++slot)
      limits.record_request(slot, victim, Protocol::plain, Time{});
    CHECK(limits.slot_to_evict(victim, Protocol::encrypted));
  }
  SUBCASE("one proved address cannot keep out protocol 1") {
    for (int slot = 0; slot < 100; ++slot)
      limits.record_request(slot, stranger, Protocol::encrypted, Time{});
    CHECK(limits.slot_to_evict(victim, Protocol::plain));
  }
}
