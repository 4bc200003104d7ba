#include "client/session/terrain_cache.hpp"

#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"

namespace client {
namespace {

static_assert(plot_side == cubes::Patch::side);

Tile tile_of(const cubes::Map& map, cubes::Land land, const cubes::Patch& patch, cubes::Tile at) {
  using enum Tile::Surface;
  if (at.x >= map.size || at.z >= map.size) return {sea_level, sea};

  const float height = in_tiles(patch.height(at) * cubes::level_height);
  if (cubes::is_paved(map, land, at)) return {height, paved};
  return {height, patch.worked(at) ? turned : wild};
}

}  // namespace

std::vector<GroundCopy::Edit> GroundCopy::update(const cubes::Map& map, tickwire::PatchKey key,
                                                 const cubes::Patch& patch) {
  const auto [entry, fresh] = patches_.try_emplace(key, patch);
  cubes::Patch& known = entry->second;
  if (!fresh && known == patch) return {};

  std::vector<Edit> edits;
  PlotTiles tiles;
  for (int i = 0; i < plot_side * plot_side; ++i) {
    const cubes::Tile at{key.x * plot_side + i % plot_side, key.y * plot_side + i / plot_side};
    tiles[i] = tile_of(map, static_cast<cubes::Land>(key.space), patch, at);
    if (known.height(at) != patch.height(at)) {
      edits.push_back({key.space, {at.x + 0.5F, tiles[i].height, at.z + 0.5F}});
    }
  }

  known = patch;
  ground_.set(key, tiles);
  return edits;
}

}  // namespace client
