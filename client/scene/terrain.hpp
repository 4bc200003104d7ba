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
struct Tile {
  enum class Surface : std::uint8_t { wild, turned, paved, sea };

  float height = 0;
  Surface surface = Surface::wild;

  friend bool operator==(const Tile&, const Tile&) = default;
};

inline constexpr int plot_side = 8;
/// Where the land's edge meets the sea.
inline constexpr float sea_level = -1;

/// One patch's tiles, row by row along x.
using PlotTiles = std::array<Tile, std::size_t{plot_side} * plot_side>;

class Ground {
 public:
  struct Plot {
    PlotTiles tiles;
    /// Rises whenever the plot must be drawn anew, above any that any ground has had.
    std::uint64_t revision = 0;
  };

  /// A neighbour's revision changes too if a tile on their border did, as its walls and its shade
  /// depend on that tile.
  void set(tickwire::PatchKey key, const PlotTiles& tiles);

  [[nodiscard]] const Plot* plot(tickwire::PatchKey key) const;
  [[nodiscard]] const std::map<tickwire::PatchKey, Plot>& plots() const { return plots_; }

  /// Empty beyond the land's edge, and where nothing has arrived.
  [[nodiscard]] std::optional<Tile> tile(int land, int x, int z) const;
  [[nodiscard]] float height_under(int land, glm::vec3 point) const;

 private:
  std::map<tickwire::PatchKey, Plot> plots_;
};

/// The plot that holds a tile.
tickwire::PatchKey plot_at(int land, int x, int z);

}  // namespace client
