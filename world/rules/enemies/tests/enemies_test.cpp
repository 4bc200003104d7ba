// How enemies notice, reach and attack players, and what happens when they die.
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

struct EnemyFixture : AdaOnField {
  bool gets_hurt(tickwire::Duration limit) {
    return match.run_until(limit, [&] { return player(ada).hurts > 0; });
  }

  /// The most that two enemies reach into each other, taking each as a circle inside its cube.
  Fixed deepest_overlap() {
    std::vector<Sighting> enemies = match.world().entities();
    std::erase_if(enemies, [](const Sighting& seen) { return !is_enemy(seen.entity.kind); });

    Fixed deepest = 0;
    for (const auto& [a_id, a] : enemies) {
      for (const auto& [b_id, b] : enemies) {
        if (a_id == b_id) continue;
        deepest = std::max(deepest, (side_of(a.kind) + side_of(b.kind)) / 2 - distance(a.at, b.at));
      }
    }
    return deepest;
  }
};

TEST_CASE("each kind of enemy notices a player, winds up and hurts them") {
  for (const Kind kind : {Kind::hound, Kind::spitter, Kind::brute}) {
    EnemyFixture game;
    game.spawn(kind, field + Tile{10, 2});

    REQUIRE(
        game.match.run_until(5s, [&] { return game.entities_of(kind).at(0).entity.winding_up; }));
    CHECK(game.player(game.ada).health == full_health);
    CHECK(game.gets_hurt(2s));
  }
}

TEST_CASE_FIXTURE(EnemyFixture,
                  "a hound finds the one gap in a wall that is raised across its way") {
  spawn(Kind::hound, field + Tile{13, 0});
  run(700ms);

  fill({field.x + 4, 0}, {field.x + 4, 63}, flat_height + 4);
  set_height(field + Tile{4, 8}, flat_height);

  CHECK_FALSE(gets_hurt(2s));
  CHECK(gets_hurt(4s));
}

TEST_CASE_FIXTURE(
    EnemyFixture,
    "a hound goes round a pit that it could not leave, and jumps out of a shallow one") {
  fill(field + Tile{3, -4}, field + Tile{5, 4}, 0);
  set_height(field + Tile{10, 0}, flat_height - 2);
  spawn(Kind::hound, field + Tile{10, 0});

  CHECK(gets_hurt(6s));
}

TEST_CASE_FIXTURE(EnemyFixture, "a fort keeps out hounds and embers, but a brute breaks in") {
  fill(field + Tile{-3, -3}, field + Tile{3, 3}, flat_height + 5);
  fill(field + Tile{-2, -2}, field + Tile{2, 2}, flat_height);
  spawn(Kind::hound, field + Tile{8, 0});
  spawn(Kind::spitter, field + Tile{0, 8});
  CHECK_FALSE(gets_hurt(8s));

  systems.enemies.clear();
  spawn(Kind::brute, field + Tile{-8, 1});
  CHECK(gets_hurt(12s));
}

TEST_CASE("a brute reaches a player who waits on a tower") {
  TestGame game;
  game.set_height(field, max_height);
  Guest& ada = game.join_at(field);
  game.spawn(Kind::brute, field + Tile{6, 0});

  CHECK(game.match.run_until(15s, [&] { return game.player(ada).hurts > 0; }));
}

TEST_CASE_FIXTURE(EnemyFixture, "a pack surrounds a player, and no enemy stands inside another") {
  for (int row = 0; row < 3; ++row) {
    spawn(Kind::brute, field + Tile{5 + 2 * row, 0});
    spawn(Kind::hound, field + Tile{5 + 2 * row, 2});
  }

  int overlapping_ticks = 0;
  for (int tick = 0; tick < seconds(8); ++tick) {
    player(ada).health = full_health;
    player(ada).push_x = player(ada).push_z = 0;
    run(std::chrono::microseconds{1s} / Cubes::tick_rate);
    if (deepest_overlap() > 0) ++overlapping_ticks;
  }

  CHECK(overlapping_ticks == 0);
  for (const auto& [id, brute] : entities_of(Kind::brute)) {
    CHECK(within(brute.at, player(ada).at, 3 * tile_side));
  }
}

TEST_CASE_FIXTURE(EnemyFixture, "enemies that spawn on one tile move apart, even with no target") {
  for (int count = 0; count < 3; ++count) spawn(Kind::brute, field + Tile{30, 0});

  run(2s);

  CHECK(deepest_overlap() == 0);
}

TEST_CASE_FIXTURE(EnemyFixture, "a whole pack gets through a gap of one tile") {
  fill({field.x + 4, 0}, {field.x + 4, 63}, flat_height + 4);
  set_height(field + Tile{4, 3}, flat_height);
  for (int count = 0; count < 8; ++count) spawn(Kind::hound, field + Tile{8, count - 2});

  CHECK(match.run_until(10s, [&] {
    player(ada).health = full_health;
    return std::ranges::all_of(entities_of(Kind::hound), [](const Sighting& hound) {
      return tile_at(hound.entity.at).x < field.x + 4;
    });
  }));
}

TEST_CASE_FIXTURE(EnemyFixture, "a step aside dodges an ember") {
  spawn(Kind::spitter, field + Tile{10, 0});
  REQUIRE(match.run_until(3s, [&] { return !entities_of(Kind::ember).empty(); }));

  ada.held[0] = {.heading = quarter_turn, .walk = true};

  CHECK_FALSE(gets_hurt(1500ms));
}

TEST_CASE_FIXTURE(EnemyFixture, "a shot from beyond aggro range alerts the enemy's whole group") {
  spawn(Kind::brute, field + Tile{17, 0});
  spawn(Kind::hound, field + Tile{19, 3});
  CHECK_FALSE(gets_hurt(5s));

  tap(ada, {.aim = east, .shoot = true});

  CHECK(gets_hurt(4s));
  CHECK(entities_of(Kind::brute).at(0).entity.health == 180);
}

TEST_CASE_FIXTURE(EnemyFixture,
                  "a killed brute gives points, drops a heart and despawns after a moment") {
  spawn(Kind::brute, field + Tile{17, 0});

  ada.held[0] = {.aim = east, .shoot = true};
  REQUIRE(match.run_until(8s, [&] { return entities_of(Kind::brute).at(0).entity.health == 0; }));
  CHECK(entities_of(Kind::heart).size() == 1);
  run(1s);

  CHECK(entities_of(Kind::brute).empty());
  CHECK(systems.context.profiles.at(ada.client.id()).score.points == 50);
}

TEST_CASE_FIXTURE(EnemyFixture, "enemies forget a player who leaves") {
  spawn(Kind::hound, field + Tile{5, 0});
  REQUIRE(gets_hurt(3s));

  ada.client.leave();
  run(1s);
  const Entity resting = entities_of(Kind::hound).at(0).entity;
  run(2s);

  CHECK(entities_of(Kind::hound).at(0).entity == resting);
}

}  // namespace
}  // namespace cubes::testing
