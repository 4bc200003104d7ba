#include "world/shared/game.hpp"

#include "world/shared/ground.hpp"
#include "world/shared/movement.hpp"

namespace cubes {
namespace {

void count_down_timers(Player& player) {
  if (player.attack_wait > 0) --player.attack_wait;
  if (player.edit_wait > 0) --player.edit_wait;
  if (player.rapid_ticks > 0) --player.rapid_ticks;
}

void walk(Player& player, const Input& input, const Level& level) {
  const Point step =
      input.walk ? along(input.heading, input.run ? run_speed : walk_speed) : Point{};
  step_motion(Ground{level, player.land}, motion_of(player), side_of(Kind::player),
              {.step = step, .jump = input.jump, .can_climb = input.walk});
}

void update_facing(Player& player, const Input& input) {
  // Keep facing the same way during the cooldown: other clients get the snapshot some ticks after a
  // shot, and draw the shot's path from the facing in that snapshot.
  const bool cooling_down = player.attack_wait > 0 || player.edit_wait > 0;

  if (input.aims()) {
    player.facing = input.aim;
  } else if (input.walk && !cooling_down) {
    player.facing = input.heading;
  }
}

// Only counts the attack and starts the cooldown. The server decides what it hits.
void start_attack(Player& player, const Input& input) {
  if (player.attack_wait > 0) return;

  if (input.swing) {
    ++player.swings;
    player.attack_wait = swing_ticks;
  } else if (input.shoot) {
    ++player.shots;
    player.attack_wait = player.rapid_ticks > 0 ? rapid_shot_ticks : shot_ticks;
  }
}

void edit_ground(Player& player, const Input& input, Level& level) {
  if (player.edit_wait > 0 || input.dig == input.raise) return;

  const std::optional<Tile> tile = edit_target(Ground{level, player.land}, player.at, input.aim);
  if (tile && change_height(level, player.land, *tile, input.dig ? -1 : 1))
    player.edit_wait = edit_ticks;
}

}  // namespace

void Cubes::move(Player& player, const Input& input, Level& level) {
  // The shared physics moves the players there.
  if (player.land == Land::pitch) return;
  const Input effective = player.health > 0 ? input : Input{};

  count_down_timers(player);
  // Edit before walking, so that the edited tile is the one that was highlighted.
  edit_ground(player, effective, level);
  walk(player, effective, level);
  update_facing(player, effective);
  start_attack(player, effective);
}

Entity Cubes::body(const Player& player) {
  return {.at = player.at,
          .facing = player.facing,
          .swings = player.swings,
          .shots = player.shots,
          .kind = Kind::player,
          .land = player.land,
          .warp = player.warp,
          .health = player.health,
          .hurts = player.hurts,
          .colour = player.colour,
          .rapid = player.rapid_ticks > 0,
          .team = player.team,
          .shielded = player.shielded,
          .ready = player.ready};
}

Entity Cubes::blend(const Entity& from, const Entity& to, tickwire::Fraction progress) {
  if (from.warp != to.warp || from.land != to.land) return to;

  Entity between = to;
  between.at = {progress.mix(from.at.x, to.at.x), progress.mix(from.at.y, to.at.y),
                progress.mix(from.at.z, to.at.z)};

  // Facing is never extrapolated, and snaps to an attack's direction from the first frame.
  const bool attacked = from.shots != to.shots || from.swings != to.swings;
  if (!attacked && progress.parts < tickwire::Fraction::whole) {
    between.facing = from.facing + progress.mix(0, turn_between(from.facing, to.facing));
  }
  return between;
}

}  // namespace cubes
