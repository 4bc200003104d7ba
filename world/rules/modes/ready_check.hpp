// The ready-up before a match: who has stood in a ring, and whether the match can start.
#pragma once

#include <map>
#include <optional>

#include "world/rules/context.hpp"

namespace cubes {

class ReadyCheck {
 public:
  /// Once half of the players are ready, how long they wait for the rest.
  static constexpr Tick max_wait_ticks = seconds(30);

  explicit ReadyCheck(GameContext& context) : context_{context} {}

  /// Call on each tick of the warm-up. Sets the counts and the time left in `match`, and returns
  /// true when the match should start.
  bool step(MatchStatus& match);
  void reset();

 private:
  void watch_rings(const MatchStatus& match);

  GameContext& context_;
  /// For each player who is in a ring, how long they have been there.
  std::map<EntityId, Tick> ticks_in_ring_;
  std::optional<Tick> wait_ends_at_;
};

}  // namespace cubes
