// Questions about the ground, which the server, the window and the bots must answer alike.
#pragma once

#include <optional>

#include "world/shared/game.hpp"

namespace cubes {

tickwire::PatchKey patch_key(Land land, Tile tile);

/// One land of a Level. It remembers what it read last, so make a new one after an edit
/// or an update.
class Ground {
 public:
  Ground(const Level& level, Land land) : level_{&level}, land_{land} {}

  [[nodiscard]] const Map& map() const { return level_->map(); }
  [[nodiscard]] Land land() const { return land_; }

  /// Empty beyond the land's edge, and on a client where the patch has not arrived.
  [[nodiscard]] std::optional<Height> height(Tile tile) const;

  /// Where the underside of a cube rests: on the highest tile below it. Empty as for `height`.
  [[nodiscard]] std::optional<Fixed> floor(Point at, Fixed side) const;

  /// Where the straight line first enters the ground, if it does. Unknown ground blocks nothing.
  [[nodiscard]] std::optional<Point> obstacle(Point from, Point to) const;

 private:
  struct CachedFloor {
    Tile first;
    Tile last;
    Fixed height = 0;
  };

  [[nodiscard]] const Patch* patch_at(Tile tile) const;

  const Level* level_;
  Land land_;
  mutable std::optional<tickwire::PatchKey> cached_key_;
  mutable std::optional<Patch> cached_patch_;
  mutable std::optional<CachedFloor> cached_floor_;
};

/// The tile that a player at `at` digs or raises. Empty if it may not be changed.
std::optional<Tile> edit_target(const Ground& ground, Point at, Angle aim);

/// Changes a tile's height by `levels`. False if it is paved, unknown or at its limit.
bool change_height(Level& level, Land land, Tile tile, int levels);

}  // namespace cubes
