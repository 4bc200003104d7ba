#include "world/rules/combat/combat.hpp"

#include "world/shared/aim.hpp"

namespace cubes {

/// Players take less damage than enemies, so that duels last longer.
struct Combat::Weapon {
  int enemy_damage = 0;
  int player_damage = 0;
  Fixed knockback = 0;
};

namespace {

const Sighting& sighting_of(EntityId id, const std::vector<Sighting>& seen) {
  return *std::ranges::find(seen, id, &Sighting::id);
}

}  // namespace

void Combat::swing(Seat seat) {
  constexpr Weapon sword{40, 25, 2 * tile_side};
  const Sighting attacker{seat.id, Cubes::body(context_.world.player(seat.id))};
  const std::vector<Sighting> seen = context_.world.rewound(seat);

  std::vector<Sighting> victims;
  const Ground ground = context_.ground(attacker.entity.land);
  for (const EntityId id : trace_swing(ground, attacker, seen, context_.mode)) {
    victims.push_back(sighting_of(id, seen));
  }

  // Each kill draws a random number for loot, so the order must not depend on entity ids, which the
  // library assigns.
  std::ranges::stable_sort(victims, {}, [](const Sighting& victim) {
    return std::pair{victim.entity.at.x, victim.entity.at.z};
  });
  for (const Sighting& victim : victims) hit_victim(seat, victim, sword);
}

void Combat::shoot(Seat seat) {
  constexpr Weapon gun{20, 10, 0};
  const Sighting attacker{seat.id, Cubes::body(context_.world.player(seat.id))};
  const std::vector<Sighting> seen = context_.world.rewound(seat);
  const Shot shot =
      trace_shot(context_.ground(attacker.entity.land), attacker, seen, context_.mode);

  ShotResult result = ShotResult::missed;
  if (shot.victim) {
    result =
        hit_victim(seat, sighting_of(*shot.victim, seen), gun) ? ShotResult::hit : ShotResult::late;
  }
  context_.profiles.shot_results(seat.client).at(seat.index).add(attacker.entity.shots, result);
}

bool Combat::hit_victim(Seat attacker, const Sighting& victim, const Weapon& weapon) {
  Profile& profile = context_.profiles.at(attacker.id);
  const Angle direction = bearing(context_.world.player(attacker.id).at, victim.entity.at);
  if (is_enemy(victim.entity.kind)) {
    return enemies_.apply_hit(victim.id, {weapon.enemy_damage, weapon.knockback, direction},
                              profile);
  }

  if (!context_.world.is_player(victim.id)) return false;
  const Player& player = context_.world.player(victim.id);
  if (player.health == 0 || player.shielded || player.warp != victim.entity.warp) return false;

  health_.apply_hit(victim.id, {weapon.player_damage, weapon.knockback, direction, attacker.id});
  return true;
}

}  // namespace cubes
