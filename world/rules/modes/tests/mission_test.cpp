// The co-op mission: winning, losing, difficulty and respawn positions.
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

struct Coop : TestGame {
  explicit Coop(int size = 64) : TestGame{{.mode = Mode::coop, .size = size}} {}

  void put_at_beacon(const Guest& guest) {
    teleport(guest.client.id(), beacon_tile(map, rules.mission().round), Land::ashlands);
  }

  /// Runs until the mission reaches `phase`, removing every enemy as soon as it spawns.
  bool reaches_without_enemies(Phase phase, tickwire::Duration limit) {
    return match.run_until(limit, [&] {
      systems.enemies.clear();
      return rules.mission().phase == phase;
    });
  }

  std::size_t enemies() {
    return entities_of(Kind::hound).size() + entities_of(Kind::spitter).size() +
           entities_of(Kind::brute).size();
  }

  const Map& map = systems.context.map();
};

struct AdaInCoop : Coop {
  Guest& ada = join();
};

constexpr Input keep_active{.jump = true};

TEST_CASE_FIXTURE(
    AdaInCoop,
    "the round is won when all stand at the beacon, and the next starts with no reconnect") {
  Guest& bo = join("Bo");
  CHECK(objective(map, ada.client.status(), ada.client.player()) ==
        "Cross the Meadows and take the gate");

  put_at_beacon(ada);
  CHECK_FALSE(reaches_without_enemies(Phase::won, 8s));
  CHECK(objective(map, ada.client.status(), ada.client.player()) ==
        "Hold the beacon: 1 of 2 there, lit in 38 s");

  put_at_beacon(bo);
  REQUIRE(reaches_without_enemies(Phase::won, 5s));
  run(1s);
  CHECK(bo.client.status().phase == Phase::won);
  CHECK(bo.client.status().danger == 1);
  CHECK(chat_lines(bo, ChatChannel::banner).back() == "The beacon is lit! Round 1 won in 0:13");

  run(12s);
  CHECK(bo.client.status().phase == Phase::underway);
  CHECK(bo.client.status().round == 2);
  CHECK(bo.client.status().danger == 2);
  CHECK(bo.client.player().land == Land::meadows);
  CHECK(beacon_tile(map, 2) != beacon_tile(map, 1));
}

TEST_CASE_FIXTURE(AdaInCoop,
                  "a player who is idle, away or straggling cannot block the mission for ever") {
  Guest& bo = join("Bo");
  put_at_beacon(ada);

  SUBCASE("idle") {
    CHECK(reaches_without_enemies(Phase::won, 35s));
  }
  SUBCASE("away") {
    bo.frozen = true;
    CHECK(reaches_without_enemies(Phase::won, 18s));
  }
  SUBCASE("straggling") {
    bo.held[0] = keep_active;
    CHECK_FALSE(reaches_without_enemies(Phase::won, 44s));
    CHECK(reaches_without_enemies(Phase::won, 2s));
  }
}

TEST_CASE_FIXTURE(AdaInCoop,
                  "a death with no lives left loses the round, and the next is no harder") {
  run(100ms);

  for (int lives = ada.client.status().lives; lives >= 0; --lives) {
    REQUIRE(ada.client.status().phase == Phase::underway);
    CHECK(ada.client.status().lives == lives);
    systems.health.apply_hit(ada.client.id(), {.damage = full_health});
    run(3200ms);
  }
  CHECK(ada.client.status().phase == Phase::lost);

  run(10s);
  CHECK(ada.client.status().phase == Phase::underway);
  CHECK(ada.client.status().danger == 1);
  CHECK(ada.client.status().lives == 4);
}

TEST_CASE_FIXTURE(AdaInCoop,
                  "each round starts with its lives, harder after a win and easier after a loss") {
  const auto next_danger = [&] {
    REQUIRE(reaches_without_enemies(Phase::underway, 13s));
    CHECK(rules.mission().lives >= 2);
    return rules.mission().danger;
  };

  for (const int danger : {2, 3}) {
    put_at_beacon(ada);
    REQUIRE(reaches_without_enemies(Phase::won, 6s));
    CHECK(next_danger() == danger);
  }

  REQUIRE(match.run_until(20s, [&] {
    if (player(ada).health > 0) {
      systems.health.apply_hit(ada.client.id(), {.damage = full_health});
    }
    return rules.mission().phase == Phase::lost;
  }));
  CHECK(next_danger() == 2);
}

TEST_CASE("more players meet more enemies, and a late joiner starts near the team") {
  Coop game{128};
  const Tile arrival = arrival_tile(game.map, Land::ashlands);
  Guest& ada = game.join_at(arrival, "Ada", Land::ashlands);
  game.run(500ms);
  const std::size_t for_one = game.enemies();

  for (const char* name : {"Bo", "Cy"}) {
    const Player joiner = game.join(name).client.player();
    CHECK(joiner.land == Land::ashlands);
    CHECK(within(joiner.at, game.player(ada).at, 9 * tile_side));
  }
  game.run(500ms);

  CHECK(for_one > 0);
  CHECK(game.enemies() == 2 * for_one);
}

TEST_CASE("dead players respawn at the last outpost that was cleared") {
  Coop game{128};
  Guest& ada = game.join_at(arrival_tile(game.map, Land::meadows) + Tile{-8, -8});
  game.run(200ms);
  game.reaches_without_enemies(Phase::won, 500ms);

  game.systems.health.apply_hit(ada.client.id(), {.damage = full_health});
  game.run(3200ms);

  CHECK(ada.client.player().health == full_health);
  CHECK(within(ada.client.player().at, centre_of(gate_tile(game.map, Land::meadows)),
               10 * tile_side));
}

TEST_CASE("players who stay at the camp are not attacked, and their status does not change") {
  for (const int size : {32, 64, 128}) {
    Coop game{size};
    for (int count = 0; count < 8; ++count) game.join().held[0] = keep_active;
    game.run(200ms);
    const Status first = game.match.guests[0].client.status();

    game.run(8s);

    CHECK(game.match.guests[0].client.status() == first);
    for (const Guest& guest : game.match.guests) CHECK(game.player(guest).hurts == 0);
  }
}

TEST_CASE_FIXTURE(AdaInCoop, "the mission resets when every player has left") {
  put_at_beacon(ada);
  REQUIRE(reaches_without_enemies(Phase::won, 6s));

  ada.client.leave();
  run(1s);

  CHECK(join("Bo").client.status().round == 1);
  CHECK(rules.mission().danger == 1);
}

}  // namespace
}  // namespace cubes::testing
