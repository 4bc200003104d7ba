// What the dig key does to the ground while the player walks, with the real `move`.
#include "client/session/trench.hpp"

#include <map>

#include "client/session/connection.hpp"
#include "world/testing/test_game.hpp"

using namespace cubes;
using namespace cubes::testing;

namespace {

constexpr int land_size = 128;
// Further from any protected tile than a test walks.
constexpr Tile start{32, 64};
constexpr int reach = 24;

struct Digger : TestGame {
  Digger() : TestGame{{.size = land_size}} {}

  /// Holds the keys for some ticks, without a network.
  void hold(const Input& keys, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      Cubes::move(cube, guide.adjust(keys, cube), systems.context.level);
    }
  }

  /// Returns the tiles that have changed, and makes them flat again.
  std::map<Tile, Height> take_edits() {
    std::map<Tile, Height> edits;
    const Ground ground = systems.context.ground(Land::meadows);
    for (Tile tile{start.x - reach, 0}; tile.x <= start.x + reach; ++tile.x) {
      for (tile.z = start.z - reach; tile.z <= start.z + reach; ++tile.z) {
        if (ground.height(tile) != flat_height) edits[tile] = *ground.height(tile) - flat_height;
      }
    }
    for (const auto& [tile, change] : edits) set_height(tile, flat_height);
    return edits;
  }

  void stand_at(Point offset) {
    cube = {.at = centre_of(start) + offset + Point{.y = flat_height * level_height}};
    guide = {};
  }

  Player cube;
  client::TrenchGuide guide;
};

// Whether every tile can be reached from the first by crossing sides.
bool is_connected(std::map<Tile, Height> tiles) {
  std::vector<Tile> open{tiles.extract(tiles.begin()).key()};
  while (!open.empty()) {
    const Tile tile = open.back();
    open.pop_back();
    for (const Tile step : {Tile{1, 0}, Tile{-1, 0}, Tile{0, 1}, Tile{0, -1}}) {
      if (tiles.erase(tile + step) > 0) open.push_back(tile + step);
    }
  }
  return tiles.empty();
}

Input digging_towards(Angle heading) {
  return {.heading = heading, .aim = heading, .walk = true, .run = true, .dig = true};
}

}  // namespace

TEST_CASE_FIXTURE(Digger,
                  "walking while digging leaves a connected, even trench in any direction") {
  for (int step = 0; step < 128; ++step) {
    const auto heading = static_cast<Angle>(step * 512);
    CAPTURE(heading);
    stand_at({step * 37 % 900 - 450, 0, step % 3 == 0 ? 0 : step * 91 % 900 - 450});

    hold(digging_towards(heading), seconds(4));

    const std::map<Tile, Height> trench = take_edits();
    CHECK(is_connected(trench));
    CHECK(std::ranges::all_of(trench, [](const auto& edit) { return edit.second == -1; }));
    // A diagonal needs 1.4 tiles for each tile of distance, and 16 can be dug in this time.
    CHECK(distance(cube.at, centre_of(start)) > 10 * tile_side);
  }
}

TEST_CASE_FIXTURE(Digger, "a trench stays connected round a corner") {
  for (int step = 0; step < 32; ++step) {
    const auto heading = static_cast<Angle>(step * 2048);
    for (const int turn : {int{eighth_turn}, -int{quarter_turn}, int{half_turn}}) {
      CAPTURE(heading);
      CAPTURE(turn);
      stand_at({});

      hold(digging_towards(heading), seconds(1) + step);
      const Point corner = cube.at;
      hold(digging_towards(static_cast<Angle>(heading + turn)), seconds(3));

      const std::map<Tile, Height> trench = take_edits();
      CHECK(is_connected(trench));
      CHECK(distance(cube.at, corner) > 2 * tile_side);
    }
  }
}

TEST_CASE_FIXTURE(Digger, "a player who stands still, or is stuck at a wall, digs deeper") {
  stand_at({});
  SUBCASE("standing") {
    hold({.aim = east, .dig = true}, 3 * edit_ticks);
    CHECK(height(start + Tile{1, 0}) == flat_height - 3);
  }
  SUBCASE("at a wall") {
    set_height(start + Tile{1, 0}, max_height);
    hold(digging_towards(east), 5 * edit_ticks);
    CHECK(height(start + Tile{2, 0}) <= flat_height - 3);
  }
}

TEST_CASE_FIXTURE(Digger, "the window's keys dig a connected diagonal trench on the server") {
  client::Connection::Shared shared;
  shared.client.emplace(tickwire::ClientOptions{.server = {match.address()}}, Hello{"Ada"},
                        match.network.add_machine());
  const auto play = [&](tickwire::Duration length) { match.run(length, [&] { shared.update(); }); };
  play(500ms);
  teleport(shared.client->id(), start);
  play(500ms);

  using enum client::InputAction;
  for (const client::InputAction key : {forward, right, run, dig}) shared.latches[0].set(key, true);
  play(3s);

  const std::map<Tile, Height> trench = take_edits();
  REQUIRE(trench.size() >= 10);
  CHECK(is_connected(trench));
}
