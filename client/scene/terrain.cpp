#include "client/scene/terrain.hpp"

#include <cmath>

namespace client {
namespace {

std::uint64_t next_revision() {
  static std::uint64_t last = 0;
  return ++last;
}

std::int16_t plot_index(int tile) {
  return static_cast<std::int16_t>((tile < 0 ? tile - plot_side + 1 : tile) / plot_side);
}

}  // namespace

tickwire::PatchKey plot_at(int land, int x, int z) {
  return {static_cast<std::uint8_t>(land), plot_index(x), plot_index(z)};
}

void Ground::set(tickwire::PatchKey key, const PlotTiles& tiles) {
  const auto [entry, fresh] = plots_.try_emplace(key);
  Plot& plot = entry->second;
  if (!fresh && plot.tiles == tiles) return;

  for (int i = 0; i < plot_side * plot_side; ++i) {
    if (!fresh && plot.tiles[i] == tiles[i]) continue;

    const int x = key.x * plot_side + i % plot_side;
    const int z = key.y * plot_side + i / plot_side;
    for (const int dz : {-1, 1}) {
      for (const int dx : {-1, 1}) {
        const auto touched = plots_.find(plot_at(key.space, x + dx, z + dz));
        if (touched != plots_.end()) touched->second.revision = next_revision();
      }
    }
  }
  plot.tiles = tiles;
}

const Ground::Plot* Ground::plot(tickwire::PatchKey key) const {
  const auto found = plots_.find(key);
  return found == plots_.end() ? nullptr : &found->second;
}

std::optional<Tile> Ground::tile(int land, int x, int z) const {
  const tickwire::PatchKey key = plot_at(land, x, z);
  const Plot* found = plot(key);
  if (found == nullptr) return std::nullopt;

  const Tile& tile = found->tiles[(z - key.y * plot_side) * plot_side + x - key.x * plot_side];
  return tile.surface == Tile::Surface::sea ? std::nullopt : std::optional{tile};
}

float Ground::height_under(int land, glm::vec3 point) const {
  const auto under =
      tile(land, static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.z)));
  return under ? under->height : sea_level;
}

}  // namespace client
