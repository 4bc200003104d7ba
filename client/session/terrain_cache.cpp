#include "client/session/terrain_cache.hpp"

#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"
#include "world/shared/pitch.hpp"

namespace client {
namespace {

static_assert(chunk_side == cubes::Patch::side);

TerrainTile tile_of(const cubes::Map& map, cubes::Land land, const cubes::Patch& patch,
                    cubes::Tile at) {
  using enum TerrainTile::Surface;
  if (at.x >= map.size || at.z >= map.size) return {sea_level, sea};

  const float height = in_tiles(patch.height(at) * cubes::level_height);
  if (land == cubes::Land::pitch) {
    return {height, patch.height(at) == cubes::pitch::floor_level ? lawn : paved};
  }
  if (cubes::is_protected(map, land, at)) return {height, paved};
  return {height, patch.worked(at) ? edited : natural};
}

}  // namespace

std::vector<TerrainCache::Edit> TerrainCache::update(const cubes::Map& map, tickwire::PatchKey key,
                                                     const cubes::Patch& patch) {
  const auto [entry, is_new] = patches_.try_emplace(key, patch);
  cubes::Patch& cached = entry->second;
  if (!is_new && cached == patch) return {};

  std::vector<Edit> edits;
  ChunkTiles tiles;
  for (int i = 0; i < chunk_side * chunk_side; ++i) {
    const cubes::Tile at{key.x * chunk_side + i % chunk_side, key.y * chunk_side + i / chunk_side};
    tiles[i] = tile_of(map, static_cast<cubes::Land>(key.space), patch, at);
    if (cached.height(at) != patch.height(at)) {
      edits.push_back({key.space, {at.x + 0.5F, tiles[i].height, at.z + 0.5F}});
    }
  }

  cached = patch;
  terrain_.set(key, tiles);
  return edits;
}

}  // namespace client
