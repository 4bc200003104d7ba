// The items that enemies drop, and that appear in the arena. Only one player can collect each.
#pragma once

#include <vector>

#include "world/rules/spawn_points.hpp"

namespace cubes {

class Pickups {
 public:
  explicit Pickups(GameContext& context) : context_{context} {}

  /// `kind` is a heart or a spark.
  void drop(Kind kind, Spot spot);
  void step();
  void clear();

 private:
  struct Pickup {
    EntityId id{};
    Entity entity;
    Tick despawn_at = 0;
  };

  /// Gives the pickup to the nearest player who can collect it. False if it was collected or has
  /// expired.
  bool update(Pickup& pickup);

  GameContext& context_;
  std::vector<Pickup> pickups_;
};

}  // namespace cubes
