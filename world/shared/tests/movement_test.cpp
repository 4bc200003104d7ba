// Player movement, generated terrain, start positions and gates.
#include <cstdlib>
#include <set>

#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

// Runs only `move`, without the network, on the server's terrain.
Player moved(TestGame& game, Player player, const Input& input, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) Cubes::move(player, input, game.systems.context.level);
  return player;
}

Player standing(Tile tile, Height height = flat_height) {
  return {.at = centre_of(tile) + Point{.y = height * level_height}};
}

TEST_CASE("walking covers 4 tiles a second in any direction, and running 6") {
  TestGame game;
  const Player start = standing(field);

  for (int heading = 0; heading < 65536; heading += 2048) {
    Input input{.heading = static_cast<Angle>(heading), .walk = true};
    CHECK(std::abs(distance(start.at, moved(game, start, input, 60).at) - 4 * tile_side) < 40);
    input.run = true;
    CHECK(std::abs(distance(start.at, moved(game, start, input, 60).at) - 6 * tile_side) < 40);
  }
}

TEST_CASE("a walker steps up one level, a jump clears two, and more must be climbed") {
  TestGame game;
  const auto gets_over = [&](Height levels, bool jump) {
    game.fill(field + Tile{1, -2}, field + Tile{9, 2}, flat_height + levels);
    Player player = moved(game, standing(field), {.walk = true, .jump = jump}, 1);
    return moved(game, player, {.walk = true}, 60).at.y == (flat_height + levels) * level_height;
  };

  CHECK(gets_over(1, false));
  CHECK_FALSE(gets_over(2, false));
  CHECK(gets_over(2, true));
  CHECK_FALSE(gets_over(3, true));
}

TEST_CASE("a player falls off a ledge, and stops at the land's edge") {
  TestGame game;
  game.set_height({3, 40}, 14);

  const Player player = moved(game, standing({3, 40}, 14), {.heading = west, .walk = true}, 180);

  CHECK(player.at.x == side_of(Kind::player) / 2);
  CHECK(player.at.y == flat_height * level_height);
}

TEST_CASE("a player at rest does not change from tick to tick") {
  TestGame game;
  const Input all{.walk = true, .jump = true, .shoot = true, .dig = true};
  const Player rested = moved(game, moved(game, standing(field), all, 50), {}, 120);

  CHECK(moved(game, rested, {}, 1) == rested);
}

TEST_CASE("nobody is trapped: the deepest pit among the highest walls can be climbed") {
  TestGame game;
  game.fill(field + Tile{-3, -3}, field + Tile{3, 3}, max_height);
  game.set_height(field, 0);

  for (int heading = 0; heading < 65536; heading += 5000) {
    const Input climb{.heading = static_cast<Angle>(heading), .walk = true, .jump = true};
    CHECK_FALSE(
        within(moved(game, standing(field, 0), climb, 360).at, centre_of(field), 3 * tile_side));
  }
}

TEST_CASE("with random input on random terrain, a cube stays inside the land and out of walls") {
  TestGame game{{.size = 33}};
  Random random = world_random(5);
  for (int z = 0; z < 33; ++z) {
    for (int x = 0; x < 33; ++x) game.set_height({x, z}, random.below(max_height + 1));
  }
  Player player = standing({2, 2}, max_height);

  for (int turn = 0; turn < 2000; ++turn) {
    const Input input{random_angle(random),
                      random_angle(random),
                      random.percent(90),
                      random.percent(50),
                      random.percent(70),
                      false,
                      false,
                      random.percent(20),
                      random.percent(20)};
    if (random.percent(10)) apply_knockback(motion_of(player), random_angle(random), 4 * tile_side);

    for (int tick = 0; tick < 20; ++tick) {
      const Point before = player.at;
      player = moved(game, player, input, 1);
      const auto floor =
          game.systems.context.ground(Land::meadows).floor(player.at, side_of(Kind::player));

      REQUIRE(floor);
      REQUIRE(within(before, player.at, tile_side));
      REQUIRE((player.at.y >= *floor || player.at.y > before.y));
    }
  }
}

TEST_CASE("the Meadows have hills and hollows, and no step that a walker cannot take") {
  for (const int size : {32, 45, 128}) {
    TestGame game{{.seed = static_cast<std::uint64_t>(size), .size = size, .flat = false}};
    std::set<Height> heights;

    for (int z = 1; z < size; ++z) {
      for (int x = 1; x < size; ++x) {
        const auto [low, high] =
            std::minmax({game.height({x, z}), game.height({x - 1, z}), game.height({x, z - 1}),
                         game.height({x - 1, z - 1})});
        REQUIRE(high - low <= 1);
        heights.insert(low);
      }
    }
    CHECK(heights.size() >= (size < 128 ? 3 : 7));
  }
}

TEST_CASE("all protected tiles are flat, at any land size") {
  for (const int size : {32, 50, 128, 200}) {
    TestGame game{{.seed = 3, .size = size, .flat = false}};

    for (const Land land : {Land::meadows, Land::ashlands}) {
      for (int tile = 0; tile < size * size; ++tile) {
        if (!is_protected(game.systems.context.map(), land, {tile % size, tile / size})) continue;
        REQUIRE(game.height({tile % size, tile / size}, land) == flat_height);
      }
    }
  }
}

TEST_CASE("a size out of range is refused with an error that gives the range") {
  CHECK_THROWS_WITH_AS(CubeRules({.size = 31}),
                       "a land's size must be from 32 to 1024 tiles, not 31", tickwire::UsageError);
}

TEST_CASE("a few friends start in sight of each other, and a crowd starts further apart") {
  TestGame game{{.size = 128, .flat = false}};
  const auto max_distance = [&] {
    Fixed gap = 0;
    for (const Sighting& a : game.entities_of(Kind::player)) {
      for (const Sighting& b : game.entities_of(Kind::player)) {
        gap = std::max(gap, distance(a.entity.at, b.entity.at));
      }
    }
    return gap;
  };

  for (int count = 0; count < 4; ++count) game.join();
  CHECK(max_distance() > 0);
  CHECK(max_distance() < 16 * tile_side);

  for (int count = 4; count < 60; ++count) game.match.connect();
  game.run(1s);
  CHECK(max_distance() > 24 * tile_side);
}

TEST_CASE("walking, running and jumping over hills on a bad link is never corrected") {
  TestGame game{{.link = "bad", .size = 128, .flat = false}};
  Guest& ada = game.join();
  Random random = world_random(2);

  for (int turn = 0; turn < 12; ++turn) {
    ada.held[0] = {random_angle(random), 0, true, random.percent(50), random.percent(50)};
    game.run(1500ms);
  }
  ada.held[0] = {};
  game.run(2s);

  CHECK(ada.client.player() == game.player(ada));
  CHECK(ada.client.stats().corrections == 0);
  CHECK(ada.client.stats().warps == 0);
}

TEST_CASE("a gate teleports to the other land, and no client sees the player slide across") {
  for (const char* link : {"bad", "awful"}) {
    TestGame game{{.link = link}};
    const Map& map = game.systems.context.map();
    const Tile gate = gate_tile(map, Land::meadows);
    Guest& ada = game.join_at(gate + Tile{-3, 0});
    Guest& in_meadows = game.join_at(gate + Tile{-3, 3}, "Bo");
    Guest& in_ashlands = game.join_at(arrival_tile(map, Land::ashlands), "Cy", Land::ashlands);
    game.run(2s);

    const auto is_by_a_gate = [&](const Entity& entity) {
      return within(entity.at, centre_of(gate_tile(map, entity.land)), 12 * tile_side);
    };
    const auto lands_of_ada = [&](const Guest& watcher) {
      std::set<Land> lands;
      for (const Sighting& seen : watcher.client.entities()) {
        REQUIRE(is_by_a_gate(seen.entity));
        if (seen.id == ada.client.id()) lands.insert(seen.entity.land);
      }
      return lands;
    };

    ada.controls = [&](int) { return Input{.walk = ada.client.player().land == Land::meadows}; };
    game.match.run(4s, [&] {
      REQUIRE(is_by_a_gate(ada.client.body()));
      REQUIRE(ground_of(ada).floor(ada.client.player().at, side_of(Kind::player)));
      REQUIRE_FALSE(lands_of_ada(in_meadows).contains(Land::ashlands));
      REQUIRE_FALSE(lands_of_ada(in_ashlands).contains(Land::meadows));
    });

    CHECK(game.player(ada).land == Land::ashlands);
    CHECK_FALSE(
        within(game.player(ada).at, centre_of(gate_tile(map, Land::ashlands)), gate_radius));
    CHECK(lands_of_ada(in_meadows).empty());
    CHECK(lands_of_ada(in_ashlands).size() == 1);
    REQUIRE(ada.client.entities().size() == 1);
    CHECK(ada.client.entities()[0].id == in_ashlands.client.id());
    CHECK(ada.client.stats().corrections == 0);
  }
}

TEST_CASE("a partner appears beside the first player, and both are predicted in different lands") {
  TestGame game{{.link = "bad"}};
  Guest& ada = game.join_at(field);
  ada.client.add_partner({"Ada"});
  REQUIRE(game.match.run_until(5s, [&] { return ada.client.seats() == 2; }));
  CHECK(within(game.player(ada, 1).at, game.player(ada).at, 4 * tile_side));
  CHECK(game.rules.name_of(ada.client.id(1)) == "Ada-2");

  game.teleport(ada.client.id(1), field, Land::ashlands);
  game.run(1s);
  ada.held = {{{.walk = true}, {.heading = west, .walk = true, .jump = true}}};
  game.run(2s);

  CHECK(ada.client.player(0).at.x > centre_of(field).x + 7 * tile_side);
  CHECK(ada.client.player(1).at.x < centre_of(field).x - 7 * tile_side);
  CHECK(ada.client.player(1).land == Land::ashlands);
  CHECK(ada.client.stats().corrections == 0);
}

}  // namespace
}  // namespace cubes::testing
