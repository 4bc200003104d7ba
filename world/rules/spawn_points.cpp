#include "world/rules/spawn_points.hpp"

#include <cstdlib>

#include "world/shared/landmarks.hpp"
#include "world/shared/movement.hpp"

namespace cubes {
namespace {

constexpr Fixed cube_side = side_of(Kind::player);
constexpr Fixed widest_huddle = 12 * tile_side;

bool is_open(const Ground& ground, Tile tile) {
  const Point gate = centre_of(gate_tile(ground.map(), ground.land()));
  const std::optional<Height> height = ground.height(tile);
  if (!height || within(centre_of(tile), gate, 2 * gate_radius)) return false;

  return std::ranges::all_of(
      std::array<Tile, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, [&](Tile step) {
        const std::optional<Height> beside = ground.height({tile.x + step.x, tile.z + step.z});
        return beside && std::abs(*beside - *height) <= 1;
      });
}

Spot on_paving(Stage& stage, Land land, Tile middle) {
  const Point at = stage.dice.around(centre_of(middle), tile_side);
  return {land, settle(stage.ground(land), at, cube_side)};
}

}  // namespace

Spot open_spot(Stage& stage, Spot near, Fixed reach) {
  constexpr int tries = 32;
  const Ground ground = stage.ground(near.land);

  for (int tried = 0; tried < tries; ++tried) {
    // The search widens, in case all that is near has been dug up.
    const Tile tile = tile_at(stage.dice.around(near.at, reach + tried / 4 * tile_side));
    if (is_open(ground, tile)) return {near.land, settle(ground, centre_of(tile), cube_side)};
  }

  const Map& map = stage.map();
  return on_paving(stage, near.land,
                   near.land == Land::meadows ? camp_tile(map) : arrival_tile(map, near.land));
}

Fixed crowd_reach(const Stage& stage) {
  int tiles = 3;
  while (tiles * tiles < std::ssize(stage.people.all())) ++tiles;
  return tiles * tile_side;
}

Spot starting_spot(Stage& stage) {
  // A team keeps closer together, since the enemies' ground begins not far from the camp.
  const Map& map = stage.map();
  const Fixed reach = crowd_reach(stage) * (stage.mode == Mode::coop ? 1 : 3);
  const Fixed half_land = (map.size / 2 - 2) * tile_side;
  const Point camp = centre_of(camp_tile(map));
  if (stage.mode == Mode::coop || reach <= widest_huddle || reach > half_land) {
    return open_spot(stage, {Land::meadows, camp}, std::min(reach, half_land));
  }

  // The middle is taken, so a growing crowd adds to its rim.
  const Fixed rim = reach - widest_huddle / 2;
  Point at = stage.dice.around(camp, rim);
  const Fixed side = stage.dice.percent(50) ? rim : -rim;
  if (stage.dice.percent(50)) {
    at.x = camp.x + side;
  } else {
    at.z = camp.z + side;
  }
  return open_spot(stage, {Land::meadows, at}, widest_huddle / 2);
}

void warp(Stage& stage, EntityId id, Spot to) {
  Player& player = stage.world.player(id);
  player.land = to.land;
  player.at = to.at;
  player.rise = player.push_x = player.push_z = 0;
  ++player.warp;

  stage.people.at(id).safe_until = stage.now + seconds(2);
  stage.players_moved();
}

void use_gate(Stage& stage, EntityId id) {
  const Player& player = stage.world.player(id);
  const Point gate = centre_of(gate_tile(stage.map(), player.land));
  if (player.health == 0 || !within(player.at, gate, gate_radius)) return;

  const Land other = player.land == Land::meadows ? Land::ashlands : Land::meadows;
  warp(stage, id, on_paving(stage, other, arrival_tile(stage.map(), other)));
}

}  // namespace cubes
