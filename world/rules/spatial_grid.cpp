#include "world/rules/spatial_grid.hpp"

namespace cubes {

void SpatialGrid::rebuild(const std::vector<Item>& items) {
  entries_.clear();
  for (const Item& item : items) {
    entries_.push_back({key(item.land, cell(item.at.z), cell(item.at.x)), item});
  }
  std::ranges::stable_sort(entries_, {}, &Entry::key);
}

}  // namespace cubes
