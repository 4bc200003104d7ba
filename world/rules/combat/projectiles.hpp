// What spitters spit. An ember is slow enough to dodge, and ground stops it.
#pragma once

#include <vector>

#include "world/rules/combat/health.hpp"

namespace cubes {

class Embers {
 public:
  Embers(Stage& stage, Wounds& wounds) : stage_{stage}, wounds_{wounds} {}

  void spit(Spot from, Point towards);
  void step();
  void clear();

 private:
  struct Ember {
    EntityId id{};
    Entity entity;
    Point velocity;
    Tick gone_at = 0;
  };

  /// False once it is spent.
  bool fly(Ember& ember);

  Stage& stage_;
  Wounds& wounds_;
  std::vector<Ember> flying_;
};

/// In units a tick.
inline constexpr Fixed ember_speed = 10 * tile_side / Cubes::tick_rate;

}  // namespace cubes
