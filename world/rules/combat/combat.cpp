#include "world/rules/combat/combat.hpp"

#include "world/shared/aim.hpp"

namespace cubes {

/// Players take less than enemies do, so that a duel lasts.
struct Combat::Weapon {
  int enemy_damage = 0;
  int player_damage = 0;
  Fixed knockback = 0;
};

namespace {

constexpr int points_for_a_player = 25;

const Sighting& sighting_of(EntityId id, const std::vector<Sighting>& seen) {
  return *std::ranges::find(seen, id, &Sighting::id);
}

}  // namespace

void Combat::swing(Seat seat) {
  constexpr Weapon sword{40, 25, 2 * tile_side};
  const Sighting attacker{seat.id, Cubes::body(stage_.world.player(seat.id))};
  const std::vector<Sighting> seen = stage_.world.rewound(seat);

  std::vector<Sighting> victims;
  const Ground ground = stage_.ground(attacker.entity.land);
  for (const EntityId id : trace_swing(ground, attacker, seen, stage_.mode)) {
    victims.push_back(sighting_of(id, seen));
  }

  // Each kill rolls for a drop, so the order must not rest on the ids that the library chose.
  std::ranges::stable_sort(victims, {}, [](const Sighting& victim) {
    return std::pair{victim.entity.at.x, victim.entity.at.z};
  });
  for (const Sighting& victim : victims) land_blow(seat, victim, sword);
}

void Combat::shoot(Seat seat) {
  constexpr Weapon gun{20, 10, 0};
  const Sighting attacker{seat.id, Cubes::body(stage_.world.player(seat.id))};
  const std::vector<Sighting> seen = stage_.world.rewound(seat);
  const Shot shot = trace_shot(stage_.ground(attacker.entity.land), attacker, seen, stage_.mode);

  Verdict verdict = Verdict::missed;
  if (shot.victim) {
    verdict = land_blow(seat, sighting_of(*shot.victim, seen), gun) ? Verdict::hit : Verdict::late;
  }
  stage_.people.verdicts(seat.client).at(seat.index).add(attacker.entity.shots, verdict);
}

bool Combat::land_blow(Seat attacker, const Sighting& victim, const Weapon& weapon) {
  Person& person = stage_.people.at(attacker.id);
  const Angle direction = bearing(stage_.world.player(attacker.id).at, victim.entity.at);
  if (is_enemy(victim.entity.kind)) {
    return horde_.strike(victim.id, {weapon.enemy_damage, weapon.knockback, direction}, person);
  }

  if (!stage_.world.is_player(victim.id)) return false;
  const Player& player = stage_.world.player(victim.id);
  if (player.health == 0 || player.warp != victim.entity.warp) return false;

  if (wounds_.strike(victim.id, {weapon.player_damage, weapon.knockback, direction})) {
    ++person.score.kills;
    person.score.points += points_for_a_player;
  }
  return true;
}

}  // namespace cubes
