// Players' health: damage, death and respawn timers.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "world/rules/spawn_points.hpp"

namespace cubes {

struct Hit {
  int damage = 0;
  /// The distance and direction of the knockback.
  Fixed knockback = 0;
  Angle direction = 0;
  /// Empty unless a player made the hit.
  std::optional<EntityId> attacker;
};

/// How coop and sandbox score a player's death.
void add_death_to_saved_scores(Profile& victim, Profile* killer);

class HealthSystem {
 public:
  explicit HealthSystem(GameContext& context) : context_{context} {}

  /// Whether enemies may attack this player, who must be alive, not away or idle, and past their
  /// spawn protection.
  [[nodiscard]] bool is_targetable(EntityId id) const;

  /// The player must be alive.
  void apply_hit(EntityId id, const Hit& hit);

  /// The number of deaths since the last call.
  int take_death_count() { return std::exchange(deaths_, 0); }
  /// Removes the expired respawn timers, and returns those of their players who are still dead.
  std::vector<EntityId> take_due_respawns();

  /// Restores full health and moves the player to `spot`. Also works on a living player.
  void respawn(EntityId id, Spot spot);
  void on_leave(EntityId id);

  /// Called for each death. `killer` is the last player who hurt the victim, or null.
  std::function<void(Profile& victim, Profile* killer)> score_death = add_death_to_saved_scores;

 private:
  struct PendingRespawn {
    EntityId id{};
    Tick due_at = 0;
  };

  GameContext& context_;
  int deaths_ = 0;
  std::deque<PendingRespawn> pending_respawns_;
};

}  // namespace cubes
