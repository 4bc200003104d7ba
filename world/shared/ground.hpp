// Terrain queries and edits, which must give the same results on the server, the client and bots.
#pragma once

#include <optional>
#include <vector>

#include "world/shared/game.hpp"

namespace cubes {

tickwire::PatchKey patch_key(Land land, Tile tile);
std::vector<tickwire::PatchKey> all_patch_keys(const Map& map);

/// A read-only view of one land of a Level. It caches its last read, so create a new Ground after
/// the level is edited or updated.
class Ground {
 public:
  Ground(const Level& level, Land land) : level_{&level}, land_{land} {}

  [[nodiscard]] const Map& map() const { return level_->map(); }
  [[nodiscard]] Land land() const { return land_; }

  /// Empty beyond the land's edge, and on a client where the patch has not arrived.
  [[nodiscard]] std::optional<Height> height(Tile tile) const;

  /// The y at which a cube rests: the top of the highest tile under it. Empty as for `height`.
  [[nodiscard]] std::optional<Fixed> floor(Point at, Fixed side) const;

  /// The first point where the line enters the ground, if any. Unknown tiles never block it.
  [[nodiscard]] std::optional<Point> raycast(Point from, Point to) const;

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

/// The tile that a player at `at` would dig or raise.
Tile tile_in_reach(Point at, Angle aim);
/// Like `tile_in_reach`, but empty if the tile is protected or unknown.
std::optional<Tile> edit_target(const Ground& ground, Point at, Angle aim);

/// Changes a tile's height by `levels`. False if the tile is protected or unknown, or if the new
/// height would be out of range.
bool change_height(Level& level, Land land, Tile tile, int levels);

}  // namespace cubes
