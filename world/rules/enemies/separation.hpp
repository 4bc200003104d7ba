// Keeps one enemy out of the others: it walks round them, and moves away if it overlaps one.
#pragma once

#include <vector>

#include "world/rules/spatial_grid.hpp"

namespace cubes {

class Separation {
 public:
  /// `random` decides which way the enemy goes when no direction is better than another.
  explicit Separation(Angle random) : random_{random} {}

  /// Call on each tick, before `steer` and `push`.
  void find_neighbours(const SpatialGrid& enemies, const Sighting& self);

  /// Turns `step` aside, or cancels it, if it leads into an enemy that is nearer to `target`.
  /// Enemies further back are ignored, so that two never wait for each other at a gap.
  [[nodiscard]] Point steer(Point step, Point target) const;
  /// This tick's displacement away from the enemies that it overlaps.
  [[nodiscard]] Point push() const;

 private:
  struct Neighbour {
    Point at;
    /// The distance between centres at which the two touch.
    Fixed spacing = 0;
  };

  Angle random_;
  Point at_;
  std::vector<Neighbour> neighbours_;
};

}  // namespace cubes
