// A uniform grid that finds the entities near a point without checking all of them.
#pragma once

#include <algorithm>
#include <vector>

#include "world/shared/records.hpp"

namespace cubes {

class SpatialGrid {
 public:
  struct Item {
    EntityId id{};
    Land land = Land::meadows;
    Point at;
    Kind kind = Kind::player;
  };

  void rebuild(const std::vector<Item>& items) {
    entries_.clear();
    for (const Item& item : items) {
      entries_.push_back({key(item.land, cell(item.at.z), cell(item.at.x)), item});
    }
    std::ranges::stable_sort(entries_, {}, &Entry::key);
  }

  /// Calls `visit` with each item in range. The order depends only on what `rebuild` was given.
  template <typename Visit>
  void for_each_near(Land land, Point at, Fixed range, Visit visit) const {
    const int first_column = cell(at.x - range);
    const int last_column = cell(at.x + range);

    for (int row = cell(at.z - range); row <= cell(at.z + range); ++row) {
      auto next = std::ranges::lower_bound(entries_, key(land, row, first_column), {}, &Entry::key);
      for (; next != entries_.end() && next->key <= key(land, row, last_column); ++next) {
        if (within(at, next->item.at, range)) visit(next->item);
      }
    }
  }

 private:
  struct Entry {
    int key = 0;
    Item item;
  };

  static int cell(Fixed coordinate) { return std::max(coordinate, 0) / (4 * tile_side); }
  static int key(Land land, int row, int column) {
    return static_cast<int>(land) << 20 | row << 10 | column;
  }

  std::vector<Entry> entries_;
};

}  // namespace cubes
