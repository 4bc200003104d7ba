#include "world/shared/landmarks.hpp"

#include <fmt/format.h>

#include "world/shared/match.hpp"
#include "world/shared/pitch.hpp"

namespace cubes {
namespace {

constexpr int arrival_offset = 3;

// Gates and beacons are near the corners. The offset is capped, so that a huge land does not make
// the mission longer.
Tile corner(const Map& map, int x_sign, int z_sign) {
  const int offset = std::min(map.size / 2 - 6, 56);
  return {map.size / 2 + x_sign * offset, map.size / 2 + z_sign * offset};
}

std::string objective_underway(const Map& map, const Status& status, const Player& player) {
  if (player.land == Land::meadows) {
    return status.seconds_left > 0
               ? fmt::format("Take the gate! The beacon lights in {} s", status.seconds_left)
               : "Cross the Meadows and take the gate";
  }

  const bool there = within(player.at, centre_of(beacon_tile(map, status.round)), beacon_radius);
  const std::string_view task = there ? "Hold the beacon" : "Fight your way to the beacon";
  if (status.at_beacon == 0) return std::string{task};

  const std::string count =
      fmt::format("{}: {} of {} there", task, status.at_beacon, status.needed);
  return status.seconds_left > 0 ? fmt::format("{}, lit in {} s", count, status.seconds_left)
                                 : count;
}

}  // namespace

std::string_view name_of(Land land) {
  if (land == Land::pitch) return "the pitch";
  return land == Land::meadows ? "the Meadows" : "the Ashlands";
}

int size_of(const Map& map, Land land) {
  return land == Land::pitch ? pitch::land_size : map.size;
}

Tile camp_tile(const Map& map) {
  return {map.size / 2, map.size / 2};
}

Tile gate_tile(const Map& map, Land land) {
  return land == Land::meadows ? corner(map, 1, 1) : corner(map, -1, -1);
}

Tile arrival_tile(const Map& map, Land land) {
  const Tile gate = gate_tile(map, land);
  const int inwards = land == Land::meadows ? -arrival_offset : arrival_offset;
  return {gate.x + inwards, gate.z + inwards};
}

Tile beacon_tile(const Map& map, int round) {
  switch (round % beacon_sites) {
    case 1:
      return corner(map, 1, -1);
    case 2:
      return corner(map, -1, 1);
    default:
      return corner(map, 1, 1);
  }
}

std::array<ProtectedArea, 3 + beacon_sites> protected_areas(const Map& map) {
  constexpr int gate_tiles = arrival_offset + 1;
  constexpr int beacon_tiles = beacon_radius / tile_side;
  return {{{Land::meadows, camp_tile(map), 2},
           {Land::meadows, gate_tile(map, Land::meadows), gate_tiles},
           {Land::ashlands, gate_tile(map, Land::ashlands), gate_tiles},
           {Land::ashlands, beacon_tile(map, 1), beacon_tiles},
           {Land::ashlands, beacon_tile(map, 2), beacon_tiles},
           {Land::ashlands, beacon_tile(map, 3), beacon_tiles}}};
}

bool is_protected(const Map& map, Land land, Tile tile) {
  return std::ranges::any_of(protected_areas(map), [&](const ProtectedArea& area) {
    return area.land == land && area.distance_to(tile) == 0;
  });
}

std::optional<Point> goal(const Map& map, const Status& status, Land land) {
  if (status.phase != Phase::underway) return std::nullopt;
  return centre_of(land == Land::meadows ? gate_tile(map, land) : beacon_tile(map, status.round));
}

std::string objective(const Map& map, const Status& status, const Player& player) {
  if (status.has_match()) return match_objective(map, status.match, player);
  if (status.phase == Phase::won) {
    return fmt::format("The beacon is lit! Next round in {} s", status.seconds_left);
  }
  if (status.phase == Phase::lost) {
    return fmt::format("The team is out of lives. Next round in {} s", status.seconds_left);
  }
  if (player.health == 0) return "You are down, and will be back in a moment";
  if (status.phase == Phase::sandbox) return "Sandbox: dig, build and duel";
  return objective_underway(map, status, player);
}

}  // namespace cubes
