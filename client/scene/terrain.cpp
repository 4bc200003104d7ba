#include "client/scene/terrain.hpp"

#include <cmath>

#include "world/shared/ground.hpp"

namespace client {
namespace {

std::uint64_t next_revision() {
  static std::uint64_t last = 0;
  return ++last;
}

}  // namespace

tickwire::PatchKey chunk_at(int land, int x, int z) {
  return cubes::patch_key(static_cast<cubes::Land>(land), {x, z});
}

void Terrain::set(tickwire::PatchKey key, const ChunkTiles& tiles) {
  const auto [entry, is_new] = chunks_.try_emplace(key);
  Chunk& chunk = entry->second;
  if (!is_new && chunk.tiles == tiles) return;

  for (int i = 0; i < chunk_side * chunk_side; ++i) {
    if (!is_new && chunk.tiles[i] == tiles[i]) continue;

    const int x = key.x * chunk_side + i % chunk_side;
    const int z = key.y * chunk_side + i / chunk_side;
    for (const int dz : {-1, 1}) {
      for (const int dx : {-1, 1}) {
        const auto touched = chunks_.find(chunk_at(key.space, x + dx, z + dz));
        if (touched != chunks_.end()) touched->second.revision = next_revision();
      }
    }
  }
  chunk.tiles = tiles;
}

const Terrain::Chunk* Terrain::chunk(tickwire::PatchKey key) const {
  const auto found = chunks_.find(key);
  return found == chunks_.end() ? nullptr : &found->second;
}

std::optional<TerrainTile> Terrain::tile(int land, int x, int z) const {
  const tickwire::PatchKey key = chunk_at(land, x, z);
  const Chunk* found = chunk(key);
  if (found == nullptr) return std::nullopt;

  const TerrainTile& tile =
      found->tiles[(z - key.y * chunk_side) * chunk_side + x - key.x * chunk_side];
  return tile.surface == TerrainTile::Surface::sea ? std::nullopt : std::optional{tile};
}

float Terrain::height_under(int land, glm::vec3 point) const {
  const auto under =
      tile(land, static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.z)));
  return under ? under->height : sea_level;
}

}  // namespace client
