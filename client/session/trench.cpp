#include "client/session/trench.hpp"

#include <cstdlib>
#include <utility>

#include "world/shared/ground.hpp"

namespace client {
namespace {

constexpr int aim_turn_step = cubes::quarter_turn / 32;

int steps_between(cubes::Tile a, cubes::Tile b) {
  return std::abs(a.x - b.x) + std::abs(a.z - b.z);
}

// The aim nearest to `heading` at a tile that is beside `last` and within `max_steps` of the tile
// ahead. Empty if no such tile is in reach.
std::optional<cubes::Angle> connecting_aim(cubes::Point at, cubes::Angle heading, cubes::Tile last,
                                           int max_steps) {
  const cubes::Tile ahead = cubes::tile_in_reach(at, heading);
  for (int turn = 0; turn <= cubes::half_turn; turn += aim_turn_step) {
    for (const int side : {1, -1}) {
      const auto aim = static_cast<cubes::Angle>(heading + side * turn);
      const cubes::Tile tile = cubes::tile_in_reach(at, aim);
      if (steps_between(tile, last) == 1 && steps_between(tile, ahead) <= max_steps) return aim;
    }
  }
  return std::nullopt;
}

// A turn may need a detour, because nearer tiles are under the player. After a knockback nothing
// may connect, and a new trench starts.
cubes::Angle next_aim(cubes::Point at, cubes::Angle heading, cubes::Tile last) {
  const int steps = steps_between(cubes::tile_in_reach(at, heading), last);
  if (const auto direct = connecting_aim(at, heading, last, steps - 1)) return *direct;
  return connecting_aim(at, heading, last, steps + 1).value_or(heading);
}

// Whether one more dig from `at` would leave the trench next to the tile ahead.
bool can_keep_up(cubes::Point at, cubes::Angle heading, cubes::Tile last) {
  const int steps = steps_between(cubes::tile_in_reach(at, heading), last);
  return steps < 2 || (steps == 2 && connecting_aim(at, heading, last, 1));
}

}  // namespace

cubes::Input TrenchGuide::adjust(cubes::Input input, const cubes::Player& player) {
  const cubes::Point previous = std::exchange(previous_position_, player.at);
  // An attack needs the aim for itself.
  if (input.dig == input.raise || input.swing || input.shoot) {
    last_.reset();
    return input;
  }

  // `move` counts the wait down before it digs.
  const bool digs_now = player.edit_wait <= 1;
  if (input.walk) input.run = false;
  if (input.walk && last_) {
    const cubes::Angle heading = input.heading;
    const cubes::Point next = player.at + cubes::along(heading, cubes::walk_speed);

    if (!digs_now) {
      input.walk = can_keep_up(next, heading, *last_);
    } else if (cubes::tile_in_reach(player.at, heading) != *last_) {
      input.aim = next_aim(player.at, heading, *last_);
      input.walk = can_keep_up(next, heading, cubes::tile_in_reach(player.at, input.aim));
    } else if (!cubes::within(previous, player.at, 0)) {
      // Keep the depth even. Only a player who is stuck at a wall digs the same tile again.
      input.dig = input.raise = false;
      return input;
    }
  }

  if (digs_now) last_ = cubes::tile_in_reach(player.at, input.aim);
  return input;
}

}  // namespace client
