// Digging and raising ground: prediction, rollback, convergence and protected tiles.
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

constexpr Tile next_tile{field.x + 1, field.z};

TEST_CASE("a hole dug under 25% loss shows at once, never blinks and costs no correction") {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    TestGame game{{.link = "awful", .seed = seed}};
    Guest& ada = game.join_at(field);
    Guest& bo = game.join_at(field + Tile{0, 4}, "Bo");
    game.run(1s);

    for (Height dug = flat_height - 1; dug >= 2; --dug) {
      game.tap(ada, {.aim = east, .dig = true});
      REQUIRE(ground_of(ada).height(next_tile) == dug);
      game.match.run(900ms, [&] { REQUIRE(ground_of(ada).height(next_tile) == dug); });
    }
    game.run(1s);

    CHECK(ground_of(bo).height(next_tile) == 2);
    CHECK(ada.client.stats().corrections == 0);
  }
}

TEST_CASE("a predicted edit that the server does not make is rolled back") {
  TestGame game{{.link = "delay 100ms"}};
  Guest& ada = game.join_at(field);
  game.run(1s);

  game.tap(ada, {.aim = east, .raise = true});
  game.systems.health.apply_hit(ada.client.id(), {.damage = full_health});
  CHECK(ground_of(ada).height(next_tile) == flat_height + 1);
  game.run(1s);

  CHECK(ground_of(ada).height(next_tile) == flat_height);
  CHECK(game.height(next_tile) == flat_height);
}

TEST_CASE("eight diggers on the same few tiles converge, and so does a late joiner") {
  TestGame game{{.link = "awful"}};
  std::vector<Guest*> diggers;
  diggers.reserve(9);
  for (int count = 0; count < 8; ++count)
    diggers.push_back(&game.join_at(field + Tile{count % 2, 0}));

  Random random = world_random(3);
  for (int turn = 0; turn < 12; ++turn) {
    for (Guest* digger : diggers) {
      const bool dig = random.percent(50);
      digger->held[0] = {.aim = random_angle(random), .dig = dig, .raise = !dig};
    }
    game.run(500ms);
  }
  for (Guest* digger : diggers) digger->held[0] = {};
  diggers.push_back(&game.join_at(field + Tile{0, 12}, "Late"));
  game.run(3s);

  int changed = 0;
  for (int index = 0; index < 36; ++index) {
    const Tile tile = field + Tile{index % 6 - 2, index / 6 - 3};
    changed += game.height(tile) != flat_height ? 1 : 0;
    for (const Guest* digger : diggers)
      REQUIRE(ground_of(*digger).height(tile) == game.height(tile));
  }
  CHECK(changed >= 4);
}

TEST_CASE_FIXTURE(
    AdaOnField,
    "a held key digs four levels a second, and stops at the minimum and maximum heights") {
  ada.held[0] = {.aim = east, .dig = true};
  run(990ms);
  CHECK(ground_of(ada).height(next_tile) == flat_height - 4);
  run(2s);
  CHECK(height(next_tile) == 0);

  ada.held[0] = {.aim = east, .raise = true};
  run(6s);
  CHECK(height(next_tile) == max_height);
  CHECK(ada.client.level().patch(patch_key(Land::meadows, next_tile))->worked(next_tile));
  CHECK(height(next_tile + Tile{1, 0}) == flat_height);
}

TEST_CASE("the camp, the gates, the arrivals and the beacons cannot be changed") {
  TestGame game;
  const Map& map = game.systems.context.map();
  std::vector<std::pair<Land, Tile>> places{{Land::meadows, camp_tile(map)}};
  for (const Land land : {Land::meadows, Land::ashlands}) {
    places.emplace_back(land, gate_tile(map, land));
    places.emplace_back(land, arrival_tile(map, land));
  }
  for (int round = 1; round <= beacon_sites; ++round) {
    places.emplace_back(Land::ashlands, beacon_tile(map, round));
  }

  for (const auto& [land, tile] : places) {
    Player player{.at = centre_of(tile + Tile{-1, 0}), .land = land};
    CHECK_FALSE(edit_target(game.systems.context.ground(land), player.at, east));
    Cubes::move(player, {.aim = east, .dig = true}, game.systems.context.level);
    CHECK(game.height(tile, land) == flat_height);
  }
}

TEST_CASE("with all the land dug into pits and towers, players start on the protected camp") {
  TestGame game;
  const Map& map = game.systems.context.map();
  for (int z = 0; z < map.size; ++z) {
    for (int x = 0; x < map.size; ++x) {
      if (!is_protected(map, Land::meadows, {x, z}))
        game.set_height({x, z}, (x + z) % 2 * max_height);
    }
  }

  for (int count = 0; count < 8; ++count) {
    CHECK(is_protected(map, Land::meadows, tile_at(game.join().client.player().at)));
  }
}

TEST_CASE_FIXTURE(AdaOnField, "ground raised under a player lifts them") {
  Guest& bo = join_at(next_tile, "Bo");

  ada.held[0] = {.aim = east, .raise = true};
  run(4s);

  CHECK(bo.client.player().at.y == max_height * level_height);
}

}  // namespace
}  // namespace cubes::testing
