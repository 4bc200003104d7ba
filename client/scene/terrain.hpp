// The window's copy of the ground, which knows what has changed.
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
  enum class Surface : std::uint8_t { natural, edited, paved, sea };

  float height = 0;
  Surface surface = Surface::natural;

  friend bool operator==(const TerrainTile&, const TerrainTile&) = default;
};

inline constexpr int chunk_side = 8;
/// Where the land's edge meets the sea.
inline constexpr float sea_level = -1;

/// One patch's tiles, row by row along x.
using ChunkTiles = std::array<TerrainTile, std::size_t{chunk_side} * chunk_side>;

class Terrain {
 public:
  struct Chunk {
    ChunkTiles tiles;
    /// Rises whenever the plot must be drawn anew, above any that any ground has had.
    std::uint64_t revision = 0;
  };

  /// A neighbour's revision changes too if a tile on their border did, as its walls and its shade
  /// depend on that tile.
  void set(tickwire::PatchKey key, const ChunkTiles& tiles);

  [[nodiscard]] const Chunk* chunk(tickwire::PatchKey key) const;
  [[nodiscard]] const std::map<tickwire::PatchKey, Chunk>& chunks() const { return chunks_; }

  /// Empty beyond the land's edge, and where nothing has arrived.
  [[nodiscard]] std::optional<TerrainTile> tile(int land, int x, int z) const;
  [[nodiscard]] float height_under(int land, glm::vec3 point) const;

 private:
  std::map<tickwire::PatchKey, Chunk> chunks_;
};

/// The plot that holds a tile.
tickwire::PatchKey chunk_at(int land, int x, int z);

}  // namespace client
