#include "world/rules/combat/health.hpp"

#include "world/shared/movement.hpp"

namespace cubes {

void add_death_to_saved_scores(Profile& victim, Profile* killer) {
  constexpr int points_per_player_kill = 25;

  ++victim.score.deaths;
  if (killer == nullptr) return;
  ++killer->score.kills;
  killer->score.points += points_per_player_kill;
}

bool HealthSystem::is_targetable(EntityId id) const {
  const Profile* profile = context_.profiles.find(id);
  return profile != nullptr && !profile->score.away && !profile->idle(context_.now) &&
         profile->safe_until <= context_.now && context_.world.player(id).health > 0;
}

void HealthSystem::apply_hit(EntityId id, const Hit& hit) {
  Player& player = context_.world.player(id);
  player.health = std::max(player.health - hit.damage, 0);
  ++player.hurts;

  if (hit.knockback > 0) {
    apply_knockback(motion_of(player), hit.direction, hit.knockback);
    ++player.shoves;
  }
  Profile& profile = context_.profiles.at(id);
  if (hit.attacker) profile.last_attacker = context_.profiles.at(*hit.attacker).seat;
  if (player.health > 0) return;

  player.rapid_ticks = 0;
  const std::optional<Seat> attacker = profile.last_attacker;
  Profile* killer =
      attacker ? context_.profiles.find_by_seat(attacker->client, attacker->index) : nullptr;
  context_.mark(MarkKind::kill, killer != nullptr ? killer->name + " killed " + profile.name
                                                  : profile.name + " died");
  score_death(profile, killer);
  ++deaths_;
  pending_respawns_.push_back({id, context_.now + respawn_ticks});
}

std::vector<EntityId> HealthSystem::take_due_respawns() {
  std::vector<EntityId> due;
  for (; !pending_respawns_.empty() && pending_respawns_.front().due_at <= context_.now;
       pending_respawns_.pop_front()) {
    // A new round may have respawned the player already.
    const EntityId id = pending_respawns_.front().id;
    if (context_.world.player(id).health == 0) due.push_back(id);
  }
  return due;
}

void HealthSystem::respawn(EntityId id, Spot spot) {
  context_.world.player(id).health = full_health;
  context_.profiles.at(id).last_attacker.reset();
  warp(context_, id, spot);
}

void HealthSystem::on_leave(EntityId id) {
  std::erase_if(pending_respawns_,
                [id](const PendingRespawn& pending) { return pending.id == id; });
}

}  // namespace cubes
