// A spatial index, which finds the entities near a place in a world of any size and shape.
#pragma once

#include <algorithm>
#include <vector>

#include "net/replication/entity_store.hpp"

namespace tickwire {

/// Divides each space into strips by y, and sorts each strip by x.
class SpatialIndex {
 public:
  explicit SpatialIndex(std::int32_t view_range) : strip_height_{std::max(view_range / 3, 1)} {}

  void rebuild(const EntityStore& entities) {
    entries_.clear();
    for (std::size_t index = 0; index < entities.id_limit(); ++index) {
      const auto id = static_cast<EntityId>(index);
      if (!entities.in_play(id)) continue;
      const Place place = entities.place(id);
      entries_.push_back({key(place.space, strip(place.y), place.x), place.x, place.y, id});
    }
    std::ranges::sort(entries_, {}, &Entry::key);
  }

  /// Calls `visit(id, squared distance)` for each entity within the radius, and some beyond it.
  template <typename Visit>
  void around(Place centre, std::int64_t radius, Visit visit) const {
    for (auto row = strip(centre.y - radius); row <= strip(centre.y + radius); ++row) {
      const std::uint64_t last = key(centre.space, row, centre.x + radius);
      auto entry = std::ranges::lower_bound(entries_, key(centre.space, row, centre.x - radius), {},
                                            &Entry::key);
      for (; entry != entries_.end() && entry->key <= last; ++entry) {
        const std::int64_t dx = std::int64_t{entry->x} - centre.x;
        const std::int64_t dy = std::int64_t{entry->y} - centre.y;
        const std::int64_t near_dy = std::min(std::abs(dy), radius + 1);
        visit(entry->id, dx * dx + near_dy * near_dy);
      }
    }
  }

 private:
  struct Entry {
    std::uint64_t key;
    std::int32_t x;
    std::int32_t y;
    EntityId id;
  };

  static std::uint64_t unsigned_coordinate(std::int64_t value) {
    return std::clamp<std::int64_t>(value, INT32_MIN, INT32_MAX) - INT32_MIN;
  }

  [[nodiscard]] std::uint64_t strip(std::int64_t y) const {
    return unsigned_coordinate(y) / strip_height_;
  }

  // Strips 2^24 apart share a key, and are told apart by distance.
  static std::uint64_t key(std::uint8_t space, std::uint64_t row, std::int64_t x) {
    return std::uint64_t{space} << 56 | (row & 0xFF'FFFF) << 32 | unsigned_coordinate(x);
  }

  std::int32_t strip_height_;
  std::vector<Entry> entries_;
};

}  // namespace tickwire
