// A large server asks its clients for fewer pulses.
#include "net/testing/dot_match.hpp"

namespace {

/// Bots make up the number of clients, since they cost a test little.
template <Game G>
void add_bots(World<G>& world, int count) {
  for (int i = 0; i < count; ++i) world.add_bot({}, [](Seat /*seat*/) { return Keys{}; });
}

template <Game G>
std::uint64_t datagrams_in_a_second(testing::Match<G>& match) {
  const std::uint64_t before = match.server.stats().datagrams_received;
  match.run(1s);
  return match.server.stats().datagrams_received - before;
}

struct OneClientAmongBots : DotMatch {
  explicit OneClientAmongBots(int players, Encryption encryption = Encryption::preferred)
      : DotMatch{{.server = {.max_players = players}}},
        guest{join({}, {.encryption = encryption})} {
    add_bots(world(), players - 1);
    guest.controls = wander(1);
    run(500ms);
  }

  Guest& guest;
};

struct SnapshotEachTick : Dots {
  static constexpr int snapshot_rate = tick_rate;
  static void move(Walker& /*walker*/, const Keys& /*keys*/, Level<SnapshotEachTick>& /*level*/) {}
};

struct SnapshotEachTickRules : Rules<SnapshotEachTick> {
  Walker join(World<SnapshotEachTick>& /*world*/, Seat /*seat*/, const Words& /*hello*/) override {
    return {};
  }
};

}  // namespace

TEST_CASE("a client of a server with 500 players sends a pulse on each tick") {
  OneClientAmongBots match{500};
  CHECK(datagrams_in_a_second(match) == 60);
}

TEST_CASE("a client of a larger server sends half as many, and its commands arrive in time") {
  OneClientAmongBots match{501};
  const CommandCounts before = match.connection(match.guest).commands;

  CHECK(datagrams_in_a_second(match) == 30);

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
  CHECK(datagrams_in_a_second(match) == 60);
  match.run(7500ms);
  CHECK(datagrams_in_a_second(match) == 60);
  match.run(500ms);
  CHECK(datagrams_in_a_second(match) == 30);
}

TEST_CASE("a large server wants every pulse of a protocol 1 client") {
  OneClientAmongBots match{501, Encryption::off};
  CHECK(datagrams_in_a_second(match) == 60);
}

TEST_CASE("a large server wants every pulse again when it is down to 450 clients") {
  OneClientAmongBots match{501};
  const auto kick_down_to = [&](std::size_t players) {
    while (match.world().seats().size() > players) {
      match.world().kick(match.world().seats().back().client, "");
      match.tick();
    }
    match.run(200ms);
  };

  kick_down_to(451);
  CHECK(datagrams_in_a_second(match) == 30);
  kick_down_to(450);
  CHECK(datagrams_in_a_second(match) == 60);
}

TEST_CASE("a client of a large server acknowledges each of 60 snapshots a second") {
  SnapshotEachTickRules rules;
  testing::Match<SnapshotEachTick> match{rules, {.server = {.max_players = 501}}};
  match.join();
  add_bots(match.world(), 500);
  match.run(500ms);
  CHECK(datagrams_in_a_second(match) == 60);
}
