#include "world/bots/steering.hpp"

#include <cstdlib>

#include "world/shared/landmarks.hpp"

namespace bots {

using namespace cubes;

Input Steering::walk(const Player& self, Angle heading, bool run) {
  blocked_ = within(self.at, last_position_, walk_speed * 3 / 4);
  last_position_ = self.at;
  return {.heading = heading, .walk = true, .run = run, .jump = blocked_};
}

Input Steering::walk_avoiding_gate(const Map& map, const Player& self, Angle heading, bool run) {
  const Point gate = gate_of(map, self.land);
  if (within(self.at, gate, gate_radius + tile_side)) {
    constexpr int min_gate_angle = quarter_turn * 9 / 8;
    const Angle at_gate = bearing(self.at, gate);
    const int turn = turn_between(at_gate, heading);
    if (std::abs(turn) < min_gate_angle)
      heading = at_gate + (turn < 0 ? -min_gate_angle : min_gate_angle);
  }
  return walk(self, heading, run);
}

Point gate_of(const Map& map, Land land) {
  return centre_of(gate_tile(map, land));
}

Point camp_of(const Map& map) {
  return centre_of(camp_tile(map));
}

}  // namespace bots
