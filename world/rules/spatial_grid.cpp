#include "world/rules/spatial_grid.hpp"

namespace cubes {

void Grid::fill(const std::vector<Pin>& pins) {
  entries_.clear();
  for (const Pin& pin : pins) {
    entries_.push_back({key(pin.land, cell(pin.at.z), cell(pin.at.x)), pin});
  }
  std::ranges::stable_sort(entries_, {}, &Entry::key);
}

}  // namespace cubes
