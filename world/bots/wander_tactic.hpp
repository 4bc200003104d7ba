// The behaviours `walk` and `crowd`.
#pragma once

#include "net/base/random.hpp"
#include "world/bots/steering.hpp"
#include "world/bots/tactic.hpp"

namespace bots {

/// On average, while nothing is in the way.
inline constexpr int ticks_between_jumps = 4 * ticks_per_second;

/// Moves in straight lines of 1 to 3 s, each chosen to end within the allowed Range.
class WanderTactic final : public Tactic {
 public:
  enum class Range { whole_land, in_sight };

  WanderTactic(Range range, std::uint64_t seed);

  cubes::Input next(const View& view, const cubes::Player& self) override;

 private:
  void turn(const cubes::Map& map, const cubes::Player& self);
  [[nodiscard]] bool ends_in_range(const cubes::Map& map, const cubes::Player& self) const;

  Range range_;
  tickwire::Random random_;
  Steering steering_;
  cubes::Angle heading_;
  bool running_ = false;
  int ticks_left_ = 0;
};

}  // namespace bots
