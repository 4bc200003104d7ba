// Players' health: blows, deaths, and the wait to respawn.
#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "world/rules/spawn_points.hpp"

namespace cubes {

struct Blow {
  int damage = 0;
  /// How far it knocks its victim, and which way.
  Fixed knockback = 0;
  Angle direction = 0;
};

class Wounds {
 public:
  explicit Wounds(Stage& stage) : stage_{stage} {}

  /// Whether enemies may go for this player: one who is in play, alive and at the keys.
  [[nodiscard]] bool is_prey(EntityId id) const;

  /// The player must be alive. True if it killed them.
  bool strike(EntityId id, const Blow& blow);

  /// Since the last call.
  int take_death_count() { return std::exchange(deaths_, 0); }
  /// The dead whose wait is over.
  std::vector<EntityId> take_rested();

  /// Gives full health and a new place, to the living too.
  void revive(EntityId id, Spot spot);
  void left(EntityId id);

 private:
  struct Wait {
    EntityId id{};
    Tick until = 0;
  };

  Stage& stage_;
  int deaths_ = 0;
  std::deque<Wait> waits_;
};

}  // namespace cubes
