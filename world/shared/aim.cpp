#include "world/shared/aim.hpp"

#include <algorithm>
#include <cstdlib>

namespace cubes {
namespace {

// How far beside a cube a shot may pass and still hit.
constexpr Fixed shot_hit_margin = tile_side / 6;
// Shots go from near the top of one cube to near the top of another, so that a one-level step gives
// no cover.
constexpr Fixed eye_below_top = tile_side / 16;

Point eye_of(const Entity& entity) {
  return entity.at + Point{.y = side_of(entity.kind) - eye_below_top};
}

bool may_hit(const Sighting& attacker, const Sighting& other, Fixed range, Mode mode) {
  return other.id != attacker.id && other.entity.land == attacker.entity.land &&
         is_target(other.entity, mode, attacker.entity.team) &&
         within(attacker.entity.at, other.entity.at, range + side_of(other.entity.kind) / 2);
}

// A position relative to the attacker and the direction that it faces.
struct LocalOffset {
  Fixed ahead = 0;
  Fixed sideways = 0;
};

LocalOffset local_offset(Point point, const Entity& attacker) {
  constexpr std::int64_t unit = 1 << 16;
  const Point forward = along(attacker.facing, unit);
  const std::int64_t dx = point.x - attacker.at.x;
  const std::int64_t dz = point.z - attacker.at.z;
  return {static_cast<Fixed>((dx * forward.x + dz * forward.z) / unit),
          static_cast<Fixed>(std::abs(dx * forward.z - dz * forward.x) / unit)};
}

}  // namespace

bool is_target(const Entity& entity, Mode mode, Team team) {
  if (entity.kind != Kind::player) return is_enemy(entity.kind) && entity.health > 0;
  return entity.health > 0 && mode != Mode::coop && mode != Mode::ball && !entity.shielded &&
         !are_team_mates(entity.team, team);
}

Shot trace_shot(const Ground& ground, const Sighting& attacker, std::span<const Sighting> others,
                Mode mode) {
  const Entity& shooter = attacker.entity;
  Shot shot{.from = eye_of(shooter)};
  std::optional<Fixed> nearest;

  for (const Sighting& other : others) {
    if (!may_hit(attacker, other, shot_range, mode)) continue;

    const LocalOffset offset = local_offset(other.entity.at, shooter);
    if (offset.ahead < 0 || offset.sideways > side_of(other.entity.kind) / 2 + shot_hit_margin)
      continue;
    // Ties go to the lower id, whatever the order of `others`.
    if (nearest && std::pair{offset.ahead, other.id} > std::pair{*nearest, *shot.victim}) continue;

    Point impact = shot.from + along(shooter.facing, offset.ahead);
    impact.y = eye_of(other.entity).y;
    if (ground.raycast(shot.from, impact)) continue;

    nearest = offset.ahead;
    shot.to = impact;
    shot.victim = other.id;
  }

  if (!shot.victim) {
    const Point end = shot.from + along(shooter.facing, shot_range);
    shot.to = ground.raycast(shot.from, end).value_or(end);
  }
  return shot;
}

std::vector<EntityId> trace_swing(const Ground& ground, const Sighting& attacker,
                                  std::span<const Sighting> others, Mode mode) {
  const Entity& swinger = attacker.entity;
  std::vector<EntityId> victims;

  for (const Sighting& other : others) {
    if (!may_hit(attacker, other, swing_range, mode)) continue;
    if (std::abs(other.entity.at.y - swinger.at.y) > swing_range) continue;
    // Cubes can overlap, so a target whose centre is just behind may still stick out in front.
    if (local_offset(other.entity.at, swinger).ahead < -side_of(other.entity.kind) / 2) continue;
    if (!ground.raycast(eye_of(swinger), eye_of(other.entity))) victims.push_back(other.id);
  }

  std::ranges::sort(victims);
  return victims;
}

}  // namespace cubes
