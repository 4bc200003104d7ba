// Turns the heading that a tactic wants into movement input, and gets past obstacles.
#pragma once

#include "world/shared/game.hpp"

namespace bots {

class Steering {
 public:
  /// Walks, and jumps or climbs when the last step was blocked.
  cubes::Input walk(const cubes::Player& self, cubes::Angle heading, bool run);

  /// Like `walk`, but steers around the land's gate.
  cubes::Input walk_avoiding_gate(const cubes::Map& map, const cubes::Player& self,
                                  cubes::Angle heading, bool run);

  /// True if the last step covered less than three quarters of a walking step.
  [[nodiscard]] bool blocked() const { return blocked_; }

 private:
  cubes::Point last_position_;
  bool blocked_ = false;
};

cubes::Point gate_of(const cubes::Map& map, cubes::Land land);
cubes::Point camp_of(const cubes::Map& map);

}  // namespace bots
