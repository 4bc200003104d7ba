// The last few seconds of the ball on the server, for each bot's BallMetrics to compare with.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>

#include "tickwire/lab_types.hpp"
#include "tickwire/server.hpp"
#include "world/shared/game.hpp"

namespace bots {

class BallLog {
 public:
  /// The ball after one tick, and the last of one player's commands that the server had processed.
  struct Moment {
    std::uint64_t command = 0;
    tickwire::Duration when{};
    cubes::Body ball;
  };

  struct Touch : Moment {
    cubes::Point speed_before;
  };

  /// Call after each tick. Counts `ball.goals`.
  void record(tickwire::World<cubes::Cubes>& world, tickwire::Meter& meter);

  /// The first tick by which the player's command had been processed. Null until then.
  [[nodiscard]] const Moment* moment_of(cubes::EntityId player, std::uint64_t command) const;
  /// Oldest first.
  [[nodiscard]] const std::deque<Touch>& touches() const { return touches_; }
  /// Whether another player touched the ball in the `window` up to and including `when`.
  [[nodiscard]] bool contested(cubes::EntityId player, tickwire::Duration when,
                               tickwire::Duration window) const;
  /// Whether another player has touched the ball since its count of touches was `count`.
  [[nodiscard]] bool touched_since(cubes::EntityId player, tickwire::Duration when,
                                   std::uint8_t count) const;

 private:
  std::map<cubes::EntityId, std::deque<Moment>> moments_;
  std::deque<Touch> touches_;
  std::optional<cubes::Body> last_ball_;
  tickwire::Tick last_tick_ = 0;
};

}  // namespace bots
