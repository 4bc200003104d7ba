#include "world/rules/enemies/separation.hpp"

#include "world/shared/game.hpp"

namespace cubes {
namespace {

// Faster than any enemy walks, so that none can walk into another against the push.
constexpr Fixed max_push = 2 * walk_speed;

// Half the cube's diagonal, because a cube turns.
constexpr Fixed radius_of(Kind kind) {
  return side_of(kind) * 7 / 10;
}

}  // namespace

void Separation::find_neighbours(const SpatialGrid& enemies, const Sighting& self) {
  const Fixed radius = radius_of(self.entity.kind);
  at_ = self.entity.at;
  neighbours_.clear();
  enemies.for_each_near(self.entity.land, at_, radius + radius_of(Kind::brute) + max_push,
                        [&](const SpatialGrid::Item& other) {
                          if (other.id == self.id) return;
                          neighbours_.push_back({other.at, radius + radius_of(other.kind)});
                        });
}

Point Separation::steer(Point step, Point target) const {
  if (neighbours_.empty() || step == Point{}) return step;

  const Fixed own_distance = distance(at_, target);
  const auto is_clear = [&](Point candidate) {
    return std::ranges::none_of(neighbours_, [&](const Neighbour& other) {
      return within(at_ + candidate, other.at, other.spacing) &&
             within(other.at, target, own_distance) &&
             distance(at_ + candidate, other.at) < distance(at_, other.at);
    });
  };
  if (is_clear(step)) return step;

  const int side = random_ % 2 == 0 ? 1 : -1;
  const Angle heading = bearing({}, step);
  for (const int eighths : {1, -1, 2, -2}) {
    const Point turned = along(heading + side * eighths * eighth_turn, distance({}, step));
    if (is_clear(turned)) return turned;
  }
  return {};
}

Point Separation::push() const {
  Point sum;
  for (const Neighbour& other : neighbours_) {
    if (!within(at_, other.at, other.spacing)) continue;

    const Fixed gap = distance(at_, other.at);
    // The neighbour moves the other half.
    sum = sum + along(gap == 0 ? random_ : bearing(other.at, at_), (other.spacing - gap) / 2);
  }
  return within({}, sum, max_push) ? sum : along(bearing({}, sum), max_push);
}

}  // namespace cubes
