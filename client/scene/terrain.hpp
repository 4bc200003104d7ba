// The terrain as the window draws it, in chunks that track their changes. A chunk covers one of the
// game's ground patches.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <map>
#include <optional>

#include "tickwire/types.hpp"

namespace client {

/// Lengths in the scene are in tiles, and y is up.
struct TerrainTile {
  enum class Surface : std::uint8_t { natural, edited, paved, lawn, sea };

  float height = 0;
  Surface surface = Surface::natural;

  friend bool operator==(const TerrainTile&, const TerrainTile&) = default;
};

inline constexpr int chunk_side = 8;
/// The height of the sea around the land.
inline constexpr float sea_level = -1;

/// One chunk's tiles, row by row along x.
using ChunkTiles = std::array<TerrainTile, std::size_t{chunk_side} * chunk_side>;

class Terrain {
 public:
  struct Chunk {
    ChunkTiles tiles;
    /// Increases whenever the chunk's mesh must be rebuilt. Revisions come from one counter that
    /// all Terrain objects share.
    std::uint64_t revision = 0;
  };

  /// Changing a border tile also raises the adjacent chunks' revisions, because their walls and
  /// shading depend on that tile.
  void set(tickwire::PatchKey key, const ChunkTiles& tiles);

  [[nodiscard]] const Chunk* chunk(tickwire::PatchKey key) const;
  [[nodiscard]] const std::map<tickwire::PatchKey, Chunk>& chunks() const { return chunks_; }

  /// Empty beyond the land's edge, and where no patch has arrived yet.
  [[nodiscard]] std::optional<TerrainTile> tile(int land, int x, int z) const;
  [[nodiscard]] float height_under(int land, glm::vec3 point) const;

 private:
  std::map<tickwire::PatchKey, Chunk> chunks_;
};

/// The key of the chunk that contains tile (x, z).
tickwire::PatchKey chunk_at(int land, int x, int z);

}  // namespace client
