#include "world/bots/wander_tactic.hpp"

#include <algorithm>

namespace bots {
namespace {

using namespace cubes;

// Two bots on opposite sides of the crowd still see each other, with a margin for sliding along
// walls.
constexpr Fixed crowd_radius = Cubes::view_range / 2 - tiles(3);
constexpr int min_turn = quarter_turn / 4;
constexpr int max_turn_attempts = 24;

}  // namespace

WanderTactic::WanderTactic(Range range, std::uint64_t seed)
    : range_{range}, random_{seed}, heading_{static_cast<Angle>(random_.next())} {}

Input WanderTactic::next(const View& view, const Player& self) {
  const Map& map = view.level().map();
  if (ticks_left_ == 0) turn(map, self);
  --ticks_left_;

  Input input = steering_.walk_avoiding_gate(map, self, heading_, running_);
  // Keep the steered heading, or the bot would turn back towards the gate on every other tick.
  heading_ = input.heading;
  input.jump = input.jump || random_.one_in(ticks_between_jumps);
  return input;
}

void WanderTactic::turn(const Map& map, const Player& self) {
  const Angle before = heading_;

  // Try small turns first, because they take a bot across the land sooner.
  for (int attempt = 0; attempt < max_turn_attempts; ++attempt) {
    const int side = random_.sign();
    heading_ = before + side * random_.between(min_turn, attempt < 2 ? quarter_turn : half_turn);
    ticks_left_ = random_.between(ticks_per_second, 3 * ticks_per_second);
    running_ = random_.one_in(3);
    if (ends_in_range(map, self)) return;
  }

  // No attempt ended in range, so the bot is probably outside it. Head for the camp.
  heading_ = bearing(self.at, camp_of(map)) + random_.between(-min_turn, min_turn);
  ticks_left_ = ticks_per_second;
  running_ = true;
}

bool WanderTactic::ends_in_range(const Map& map, const Player& self) const {
  const Point end = self.at + along(heading_, ticks_left_ * (running_ ? run_speed : walk_speed));
  if (std::min(end.x, end.z) < tiles(1) || std::max(end.x, end.z) > tiles(map.size - 1)) {
    return false;
  }
  return range_ == Range::whole_land || within(end, camp_of(map), crowd_radius);
}

}  // namespace bots
