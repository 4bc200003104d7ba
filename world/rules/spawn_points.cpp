#include "world/rules/spawn_points.hpp"

#include <cstdlib>

#include "world/shared/landmarks.hpp"
#include "world/shared/movement.hpp"

namespace cubes {
namespace {

constexpr Fixed cube_side = side_of(Kind::player);
constexpr Fixed max_cluster_radius = 12 * tile_side;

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

Spot protected_spot(GameContext& context, Land land, Tile centre) {
  const Point at = random_point(context.random, centre_of(centre), tile_side);
  return {land, snap_to_ground(context.ground(land), at, cube_side)};
}

}  // namespace

Spot open_spot(GameContext& context, Spot near, Fixed radius) {
  constexpr int max_attempts = 32;
  const Ground ground = context.ground(near.land);

  for (int attempt = 0; attempt < max_attempts; ++attempt) {
    // The search widens, in case all the nearby tiles have been dug up.
    const Tile tile =
        tile_at(random_point(context.random, near.at, radius + attempt / 4 * tile_side));
    if (is_open(ground, tile))
      return {near.land, snap_to_ground(ground, centre_of(tile), cube_side)};
  }

  const Map& map = context.map();
  return protected_spot(context, near.land,
                        near.land == Land::meadows ? camp_tile(map) : arrival_tile(map, near.land));
}

Fixed spawn_radius(const GameContext& context) {
  int tiles = 3;
  while (tiles * tiles < std::ssize(context.profiles.all())) ++tiles;
  return tiles * tile_side;
}

Spot starting_spot(GameContext& context) {
  // In co-op, players start closer together, because the first enemies are not far from the camp.
  const Map& map = context.map();
  const Fixed radius = spawn_radius(context) * (context.mode == Mode::coop ? 1 : 3);
  const Fixed half_land = (map.size / 2 - 2) * tile_side;
  const Point camp = centre_of(camp_tile(map));
  if (context.mode == Mode::coop || radius <= max_cluster_radius || radius > half_land) {
    return open_spot(context, {Land::meadows, camp}, std::min(radius, half_land));
  }

  // The centre is already occupied, so further players start on the edge of a growing square.
  const Fixed rim = radius - max_cluster_radius / 2;
  Point at = random_point(context.random, camp, rim);
  const Fixed side = context.random.percent(50) ? rim : -rim;
  if (context.random.percent(50)) {
    at.x = camp.x + side;
  } else {
    at.z = camp.z + side;
  }
  return open_spot(context, {Land::meadows, at}, max_cluster_radius / 2);
}

void warp(GameContext& context, EntityId id, Spot to) {
  Player& player = context.world.player(id);
  player.land = to.land;
  player.at = to.at;
  player.rise = player.push_x = player.push_z = 0;
  ++player.warp;

  context.profiles.at(id).safe_until = context.now + seconds(2);
  context.invalidate_player_grid();
}

void use_gate(GameContext& context, EntityId id) {
  const Player& player = context.world.player(id);
  const Point gate = centre_of(gate_tile(context.map(), player.land));
  if (player.health == 0 || !within(player.at, gate, gate_radius)) return;

  const Land other = player.land == Land::meadows ? Land::ashlands : Land::meadows;
  warp(context, id, protected_spot(context, other, arrival_tile(context.map(), other)));
}

}  // namespace cubes
