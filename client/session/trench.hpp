// Adjusts the input of a player who digs while walking, so that each tile shares a side with the
// last. Left alone, a diagonal walk digs tiles that touch only at their corners, and a run skips
// tiles. The same goes for raising a wall.
#pragma once

#include <optional>

#include "world/shared/records.hpp"

namespace client {

class TrenchGuide {
 public:
  /// Call with each tick's input, and the predicted player before that tick. While the player digs,
  /// this stops them running, aims at any tile that would be left out, and makes them wait for the
  /// next dig if they would get too far ahead.
  cubes::Input adjust(cubes::Input input, const cubes::Player& player);

 private:
  /// The tile that was dug last, while the key is held.
  std::optional<cubes::Tile> last_;
  cubes::Point previous_position_;
};

}  // namespace client
