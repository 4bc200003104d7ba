#include "world/rules/combat/health.hpp"

#include "world/shared/movement.hpp"

namespace cubes {

bool Wounds::is_prey(EntityId id) const {
  const Person* person = stage_.people.find(id);
  return person != nullptr && !person->score.away && !person->idle(stage_.now) &&
         person->safe_until <= stage_.now && stage_.world.player(id).health > 0;
}

bool Wounds::strike(EntityId id, const Blow& blow) {
  Player& player = stage_.world.player(id);
  player.health = std::max(player.health - blow.damage, 0);
  ++player.hurts;

  if (blow.knockback > 0) {
    shove(motion_of(player), blow.direction, blow.knockback);
    ++player.shoves;
  }
  if (player.health > 0) return false;

  player.rapid_ticks = 0;
  ++stage_.people.at(id).score.deaths;
  ++deaths_;
  waits_.push_back({id, stage_.now + respawn_ticks});
  return true;
}

std::vector<EntityId> Wounds::take_rested() {
  std::vector<EntityId> rested;
  for (; !waits_.empty() && waits_.front().until <= stage_.now; waits_.pop_front()) {
    // A new round may have revived them already.
    const EntityId id = waits_.front().id;
    if (stage_.world.player(id).health == 0) rested.push_back(id);
  }
  return rested;
}

void Wounds::revive(EntityId id, Spot spot) {
  stage_.world.player(id).health = full_health;
  warp(stage_, id, spot);
}

void Wounds::left(EntityId id) {
  std::erase_if(waits_, [id](const Wait& wait) { return wait.id == id; });
}

}  // namespace cubes
