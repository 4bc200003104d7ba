#include "world/shared/ground.hpp"

#include <algorithm>
#include <cstdlib>

#include "world/shared/landmarks.hpp"

namespace cubes {
namespace {

// Long enough to leave the player's tile from anywhere in it. From the tile's centre it reaches the
// adjacent tile.
constexpr Fixed edit_distance = 29 * tile_side / 20;

}  // namespace

tickwire::PatchKey patch_key(Land land, Tile tile) {
  return {static_cast<std::uint8_t>(land),
          static_cast<std::int16_t>(floor_divide(tile.x, Patch::side)),
          static_cast<std::int16_t>(floor_divide(tile.z, Patch::side))};
}

std::vector<tickwire::PatchKey> all_patch_keys(const Map& map) {
  std::vector<tickwire::PatchKey> keys;
  for (const Land land : {Land::meadows, Land::ashlands}) {
    for (int x = 0; x < map.size; x += Patch::side) {
      for (int z = 0; z < map.size; z += Patch::side) {
        keys.push_back(patch_key(land, {x, z}));
      }
    }
  }
  return keys;
}

const Patch* Ground::patch_at(Tile tile) const {
  const int size = map().size;
  if (tile.x < 0 || tile.z < 0 || tile.x >= size || tile.z >= size) return nullptr;

  if (const tickwire::PatchKey key = patch_key(land_, tile); key != cached_key_) {
    cached_key_ = key;
    cached_patch_ = level_->patch(key);
  }
  return cached_patch_ ? &*cached_patch_ : nullptr;
}

std::optional<Height> Ground::height(Tile tile) const {
  const Patch* const patch = patch_at(tile);
  return patch != nullptr ? std::optional{patch->height(tile)} : std::nullopt;
}

std::optional<Fixed> Ground::floor(Point at, Fixed side) const {
  const Tile first = tile_at(at - Point{side / 2, 0, side / 2});
  const Tile last = tile_at(at + Point{side / 2 - 1, 0, side / 2 - 1});

  // Each move calls this four times, mostly for the same tiles.
  if (cached_floor_ && cached_floor_->first == first && cached_floor_->last == last) {
    return cached_floor_->height;
  }

  Height highest = 0;
  for (int z = first.z; z <= last.z; ++z) {
    for (int x = first.x; x <= last.x; ++x) {
      const Patch* const patch = patch_at({x, z});
      if (patch == nullptr) return std::nullopt;
      highest = std::max(highest, patch->height({x, z}));
    }
  }
  cached_floor_ = {first, last, highest * level_height};
  return cached_floor_->height;
}

std::optional<Point> Ground::raycast(Point from, Point to) const {
  constexpr Fixed stride = tile_side / 8;
  const Point line = to - from;
  const std::int64_t steps =
      std::max({std::abs(line.x), std::abs(line.y), std::abs(line.z)}) / stride + 1;

  for (std::int64_t step = 1; step <= steps; ++step) {
    const auto part = [&](Fixed whole) { return static_cast<Fixed>(whole * step / steps); };
    const Point point = from + Point{part(line.x), part(line.y), part(line.z)};
    const std::optional<Height> below = height(tile_at(point));
    if (below && point.y < *below * level_height) return point;
  }
  return std::nullopt;
}

Tile tile_in_reach(Point at, Angle aim) {
  return tile_at(at + along(aim, edit_distance));
}

std::optional<Tile> edit_target(const Ground& ground, Point at, Angle aim) {
  const Tile tile = tile_in_reach(at, aim);
  if (!ground.height(tile) || is_protected(ground.map(), ground.land(), tile)) return std::nullopt;
  return tile;
}

bool change_height(Level& level, Land land, Tile tile, int levels) {
  const std::optional<Height> height = Ground{level, land}.height(tile);
  if (!height || is_protected(level.map(), land, tile)) return false;

  const Height wanted = *height + levels;
  if (wanted < 0 || wanted > max_height) return false;

  const tickwire::PatchKey key = patch_key(land, tile);
  Patch patch = *level.patch(key);
  patch.set_height(tile, wanted);
  patch.set_worked(tile);
  level.set_patch(key, patch);
  return true;
}

}  // namespace cubes
