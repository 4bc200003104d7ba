// How enemies notice, reach and attack players, and what happens when they die.
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

bool gets_hurt(TestGame& game, const Guest& guest, tickwire::Duration limit) {
  return game.match.run_until(limit, [&] { return game.player(guest).hurts > 0; });
}

void wall_in(TestGame& game, Tile middle) {
  game.fill(middle + Tile{-3, -3}, middle + Tile{3, 3}, flat_height + 5);
  game.fill(middle + Tile{-2, -2}, middle + Tile{2, 2}, flat_height);
}

TEST_CASE("each kind of enemy notices a player, winds up and hurts them") {
  for (const Kind kind : {Kind::hound, Kind::spitter, Kind::brute}) {
    TestGame game;
    Guest& ada = game.join_at(field);
    game.spawn(kind, field + Tile{10, 2});

    REQUIRE(
        game.match.run_until(5s, [&] { return game.entities_of(kind).at(0).entity.winding_up; }));
    CHECK(game.player(ada).health == full_health);
    CHECK(gets_hurt(game, ada, 2s));
  }
}

TEST_CASE("a hound finds the one gap in a wall that is raised across its way") {
  TestGame game;
  Guest& ada = game.join_at(field);
  game.spawn(Kind::hound, field + Tile{13, 0});
  game.run(700ms);

  game.fill({field.x + 4, 0}, {field.x + 4, 63}, flat_height + 4);
  game.set_height(field + Tile{4, 8}, flat_height);

  CHECK_FALSE(gets_hurt(game, ada, 2s));
  CHECK(gets_hurt(game, ada, 4s));
}

TEST_CASE("a hound goes round a pit that it could not leave, and jumps out of a shallow one") {
  TestGame game;
  Guest& ada = game.join_at(field);
  game.fill(field + Tile{3, -4}, field + Tile{5, 4}, 0);
  game.set_height(field + Tile{10, 0}, flat_height - 2);
  game.spawn(Kind::hound, field + Tile{10, 0});

  CHECK(gets_hurt(game, ada, 6s));
}

TEST_CASE("a fort keeps out hounds and embers, but a brute breaks in") {
  TestGame game;
  Guest& ada = game.join_at(field);
  wall_in(game, field);
  game.spawn(Kind::hound, field + Tile{8, 0});
  game.spawn(Kind::spitter, field + Tile{0, 8});
  CHECK_FALSE(gets_hurt(game, ada, 8s));

  game.systems.enemies.clear();
  game.spawn(Kind::brute, field + Tile{-8, 1});
  CHECK(gets_hurt(game, ada, 12s));
}

TEST_CASE("a brute reaches a player who waits on a tower") {
  TestGame game;
  game.set_height(field, max_height);
  Guest& ada = game.join_at(field);
  game.spawn(Kind::brute, field + Tile{6, 0});

  CHECK(gets_hurt(game, ada, 15s));
}

TEST_CASE("a step aside dodges an ember") {
  TestGame game;
  Guest& ada = game.join_at(field);
  game.spawn(Kind::spitter, field + Tile{10, 0});
  REQUIRE(game.match.run_until(3s, [&] { return !game.entities_of(Kind::ember).empty(); }));

  ada.held[0] = {.heading = quarter_turn, .walk = true};

  CHECK_FALSE(gets_hurt(game, ada, 1500ms));
}

TEST_CASE("a shot from beyond aggro range alerts the enemy's whole group") {
  TestGame game;
  Guest& ada = game.join_at(field);
  game.spawn(Kind::brute, field + Tile{17, 0});
  game.spawn(Kind::hound, field + Tile{19, 3});
  CHECK_FALSE(gets_hurt(game, ada, 5s));

  game.tap(ada, {.aim = east, .shoot = true});

  CHECK(gets_hurt(game, ada, 4s));
  CHECK(game.entities_of(Kind::brute).at(0).entity.health == 180);
}

TEST_CASE("a killed brute gives points, drops a heart and despawns after a moment") {
  TestGame game;
  Guest& ada = game.join_at(field);
  game.spawn(Kind::brute, field + Tile{17, 0});

  ada.held[0] = {.aim = east, .shoot = true};
  REQUIRE(game.match.run_until(
      8s, [&] { return game.entities_of(Kind::brute).at(0).entity.health == 0; }));
  CHECK(game.entities_of(Kind::heart).size() == 1);
  game.run(1s);

  CHECK(game.entities_of(Kind::brute).empty());
  CHECK(game.systems.context.profiles.at(ada.client.id()).score.points == 50);
}

TEST_CASE("enemies forget a player who leaves") {
  TestGame game;
  Guest& ada = game.join_at(field);
  game.spawn(Kind::hound, field + Tile{5, 0});
  REQUIRE(gets_hurt(game, ada, 3s));

  ada.client.leave();
  game.run(1s);
  const Entity resting = game.entities_of(Kind::hound).at(0).entity;
  game.run(2s);

  CHECK(game.entities_of(Kind::hound).at(0).entity == resting);
}

}  // namespace
}  // namespace cubes::testing
