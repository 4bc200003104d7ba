#include "world/rules/terrain.hpp"

#include <algorithm>
#include <vector>

#include "world/rules/random.hpp"
#include "world/shared/ground.hpp"
#include "world/shared/landmarks.hpp"

namespace cubes {
namespace {

constexpr int noise_range = 1024;
constexpr Height min_terrain_height = 2;
constexpr Height max_terrain_height = 11;
constexpr Height protected_height = 6;

int lattice(std::uint64_t seed, int x, int z) {
  return static_cast<int>(mix_bits(mix_bits(seed + x) + z) % noise_range);
}

// Value noise, from -noise_range / 2 to noise_range / 2, with features `span` tiles apart.
int noise(std::uint64_t seed, Tile tile, int span) {
  const auto mix = [span](int from, int to, int at) {
    const int part = at % span;
    return from + (to - from) * part * part * (3 * span - 2 * part) / (span * span * span);
  };
  const int x = tile.x / span;
  const int z = tile.z / span;
  const int near = mix(lattice(seed, x, z), lattice(seed, x + 1, z), tile.x);
  const int far = mix(lattice(seed, x, z + 1), lattice(seed, x + 1, z + 1), tile.x);
  return mix(near, far, tile.z) - noise_range / 2;
}

class Heightfield {
 public:
  Heightfield(const Map& map, Land land, std::uint64_t seed)
      : size_{map.size}, land_{land}, seed_{mix_bits(seed * 2 + static_cast<int>(land))} {
    for (const ProtectedArea& area : protected_areas(map)) {
      if (area.land == land) protected_areas_.push_back(area);
    }

    heights_.reserve(static_cast<std::size_t>(size_) * size_);
    for (int z = 0; z < size_; ++z) {
      for (int x = 0; x < size_; ++x) heights_.push_back(noise_height({x, z}));
    }
    limit_slopes();
  }

  [[nodiscard]] Height height(Tile tile) const {
    const Height base = heights_[tile.z * size_ + tile.x];
    return std::min(base + pillar_height(tile), max_height);
  }

 private:
  [[nodiscard]] int distance_to_protected(Tile tile) const {
    int gap = size_;
    for (const ProtectedArea& area : protected_areas_) gap = std::min(gap, area.distance_to(tile));
    return gap;
  }

  [[nodiscard]] Height noise_height(Tile tile) const {
    const int hills = 9 * noise(seed_, tile, 22);
    const int bumps = (land_ == Land::meadows ? 2 : 3) * noise(~seed_, tile, 8);
    const Height unclamped =
        protected_height + floor_divide(hills + bumps + noise_range / 2, noise_range);

    const int max_deviation = distance_to_protected(tile) / 3;
    return std::clamp(unclamped, std::max(min_terrain_height, protected_height - max_deviation),
                      std::min(max_terrain_height, protected_height + max_deviation));
  }

  // Lowers tiles until none is more than one level above any of its eight neighbours.
  void limit_slopes() {
    const auto limit = [this](int index, int towards) {
      const int x = index % size_;
      const int z = index / size_;
      for (const Tile step : {Tile{-1, 0}, Tile{-1, -1}, Tile{0, -1}, Tile{1, -1}}) {
        const Tile other{x + step.x * towards, z + step.z * towards};
        if (other.x < 0 || other.z < 0 || other.x >= size_ || other.z >= size_) continue;
        heights_[index] = std::min(heights_[index], heights_[other.z * size_ + other.x] + 1);
      }
    };
    for (int index = 0; index < size_ * size_; ++index) limit(index, 1);
    for (int index = size_ * size_ - 1; index >= 0; --index) limit(index, -1);
  }

  // Each cell has at most one pillar, never at its edge, so that pillars cannot block a path.
  [[nodiscard]] Height pillar_height(Tile tile) const {
    constexpr int cell = 7;
    if (land_ != Land::ashlands) return 0;

    Random random = world_random(seed_ + (tile.z / cell) * max_size + tile.x / cell);
    const int width = 1 + random.below(2);
    const int x = tile.x % cell - 1 - random.below(cell - 1 - width);
    const int z = tile.z % cell - 1 - random.below(cell - 1 - width);
    if (x < 0 || z < 0 || x >= width || z >= width) return 0;
    if (!random.percent(55) || distance_to_protected(tile) < 3) return 0;
    return 4 + random.below(3);
  }

  int size_;
  Land land_;
  std::uint64_t seed_;
  std::vector<ProtectedArea> protected_areas_;
  std::vector<Height> heights_;
};

Patch extract_patch(const Heightfield& field, Tile first, int size) {
  Patch patch;
  for (int z = first.z; z < std::min(first.z + Patch::side, size); ++z) {
    for (int x = first.x; x < std::min(first.x + Patch::side, size); ++x) {
      patch.set_height({x, z}, field.height({x, z}));
    }
  }
  return patch;
}

}  // namespace

void make_terrain(Level& level, std::uint64_t seed) {
  const int size = level.map().size;
  for (const Land land : {Land::meadows, Land::ashlands}) {
    const Heightfield field{level.map(), land, seed};
    for (int z = 0; z < size; z += Patch::side) {
      for (int x = 0; x < size; x += Patch::side) {
        level.set_patch(patch_key(land, {x, z}), extract_patch(field, {x, z}, size));
      }
    }
  }
}

}  // namespace cubes
