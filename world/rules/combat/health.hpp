// Players' health: blows, deaths, and the wait to respawn.
#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "world/rules/spawn_points.hpp"

namespace cubes {

struct Hit {
  int damage = 0;
  /// How far it knocks its victim, and which way.
  Fixed knockback = 0;
  Angle direction = 0;
};

class HealthSystem {
 public:
  explicit HealthSystem(GameContext& context) : context_{context} {}

  /// Whether enemies may go for this player: one who is in play, alive and at the keys.
  [[nodiscard]] bool is_targetable(EntityId id) const;

  /// The player must be alive. True if it killed them.
  bool apply_hit(EntityId id, const Hit& hit);

  /// Since the last call.
  int take_death_count() { return std::exchange(deaths_, 0); }
  /// The dead whose wait is over.
  std::vector<EntityId> take_due_respawns();

  /// Gives full health and a new place, to the living too.
  void respawn(EntityId id, Spot spot);
  void on_leave(EntityId id);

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
