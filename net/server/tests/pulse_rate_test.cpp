// A large server asks its clients for fewer pulses.
#include "net/testing/dot_match.hpp"

namespace {

/// One real client. Bots make up the number, since they cost the test little.
struct OneClientAmongBots : DotMatch {
  explicit OneClientAmongBots(int players, Encryption encryption = Encryption::preferred)
      : DotMatch{{.server = {.max_players = players}}},
        guest{join({}, {.encryption = encryption})} {
    for (int i = 1; i < players; ++i) {
      world().add_bot({"bot"}, [](Seat /*seat*/) { return Keys{}; });
    }
    guest.controls = wander(1);
    run(500ms);
  }

  std::uint64_t datagrams_sent_in_a_second() {
    const std::uint64_t before = server.stats().datagrams_received;
    run(1s);
    return server.stats().datagrams_received - before;
  }

  Guest& guest;
};

}  // namespace

TEST_CASE("a client of a server with 500 players sends a pulse on each tick") {
  OneClientAmongBots match{500};
  CHECK(match.datagrams_sent_in_a_second() == 60);
}

TEST_CASE("a client of a larger server sends half as many, and its commands arrive in time") {
  OneClientAmongBots match{501};
  const CommandCounts before = match.connection(match.guest).commands;

  CHECK(match.datagrams_sent_in_a_second() == 30);

  const ConnectionStats after = match.connection(match.guest);
  CHECK(after.commands.applied - before.applied == 60);
  CHECK(after.commands.starved_ticks == before.starved_ticks);
  CHECK(after.queued_commands <= 1);
  CHECK(match.guest.client.stats().corrections == 0);
}

TEST_CASE("after one lost datagram, a large server wants every pulse for ten seconds") {
  OneClientAmongBots match{501};
  match.guest.set_link({.up = parse_link("loss 100%"), .down = parse_link("lan")});
  match.run(33ms);
  match.guest.set_link("lan");

  match.run(200ms);
  CHECK(match.datagrams_sent_in_a_second() == 60);
  match.run(7500ms);
  CHECK(match.datagrams_sent_in_a_second() == 60);
  match.run(500ms);
  CHECK(match.datagrams_sent_in_a_second() == 30);
}

TEST_CASE("a large server wants every pulse of a protocol 1 client") {
  OneClientAmongBots match{501, Encryption::off};
  CHECK(match.datagrams_sent_in_a_second() == 60);
}
