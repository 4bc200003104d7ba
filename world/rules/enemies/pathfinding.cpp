#include "world/rules/enemies/pathfinding.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <queue>
#include <tuple>

#include "world/shared/landmarks.hpp"

namespace cubes {
namespace {

// A search stays within `search_radius` tiles of its start, and visits at most `max_visits` tiles.
constexpr int search_radius = 32;
constexpr int search_side = 2 * search_radius + 1;
constexpr int max_visits = 900;

constexpr int straight_cost = 10;
constexpr int diagonal_cost = 14;
constexpr int jump_cost = 10;
constexpr int cost_per_broken_level = 30;

constexpr std::array<Tile, 8> neighbour_offsets{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

int heuristic_cost(Tile from, Tile to) {
  const int dx = std::abs(to.x - from.x);
  const int dz = std::abs(to.z - from.z);
  return straight_cost * std::max(dx, dz) + (diagonal_cost - straight_cost) * std::min(dx, dz);
}

std::optional<int> step_cost(const Ground& ground, Tile from, Tile to, bool breaks_walls) {
  const Height here = ground.height(from).value_or(0);
  const std::optional<Height> there = ground.height(to);
  if (!there) return std::nullopt;
  const int climb = *there - here;

  if (from.x != to.x && from.z != to.z) {
    // On a diagonal step, a cube overlaps both adjacent tiles.
    const Height corner = std::max(ground.height({from.x, to.z}).value_or(max_height),
                                   ground.height({to.x, from.z}).value_or(max_height));
    if (climb > 1 || corner - here > 1) return std::nullopt;
    return diagonal_cost;
  }

  if (climb <= 1) return straight_cost;
  if (climb == 2) return straight_cost + jump_cost;
  if (!breaks_walls || is_protected(ground.map(), ground.land(), to)) return std::nullopt;
  return straight_cost + (climb - 1) * cost_per_broken_level;
}

// A* over a square around the start.
class PathSearch {
 public:
  PathSearch(Tile from, Tile to) : from_{from}, to_{to}, nearest_{from} { relax(from, from, 0); }

  void run(const Ground& ground, bool breaks_walls) {
    for (int visits = 0; visits < max_visits && !open_.empty() && nearest_ != to_;) {
      const auto [estimate, remaining, tile] = open_.top();
      open_.pop();
      const int cost = node(tile).cost;
      if (estimate > cost + remaining) continue;

      ++visits;
      if (remaining < heuristic_cost(nearest_, to_)) nearest_ = tile;
      for (const Tile step : neighbour_offsets) {
        const Tile next{tile.x + step.x, tile.z + step.z};
        if (std::max(std::abs(next.x - from_.x), std::abs(next.z - from_.z)) > search_radius)
          continue;
        if (const auto edge_cost = step_cost(ground, tile, next, breaks_walls)) {
          relax(next, tile, cost + *edge_cost);
        }
      }
    }
  }

  std::vector<Tile> path() {
    std::vector<Tile> tiles;
    for (Tile tile = nearest_; tile != from_; tile = node(tile).previous) tiles.push_back(tile);
    return tiles;
  }

 private:
  struct Node {
    int cost = std::numeric_limits<int>::max();
    Tile previous;
  };

  // Estimated total cost, estimated remaining cost, and tile. The tile breaks ties, so that every
  // standard library's heap gives the same path.
  using Candidate = std::tuple<int, int, Tile>;

  Node& node(Tile tile) {
    return nodes_[(tile.z - from_.z + search_radius) * search_side + tile.x - from_.x +
                  search_radius];
  }

  void relax(Tile tile, Tile previous, int cost) {
    if (cost >= node(tile).cost) return;

    node(tile) = {cost, previous};
    const int remaining = heuristic_cost(tile, to_);
    open_.emplace(cost + remaining, remaining, tile);
  }

  Tile from_;
  Tile to_;
  Tile nearest_;
  std::vector<Node> nodes_ = std::vector<Node>(search_side * search_side);
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open_;
};

}  // namespace

bool is_straight_walk(const Ground& ground, Point from, Point to) {
  constexpr Fixed side = side_of(Kind::player);
  const Point line = to - from;
  const int strides = distance(from, to) / (tile_side / 2) + 1;

  std::optional<Fixed> floor = ground.floor(from, side);
  for (int stride = 1; floor && stride <= strides; ++stride) {
    const Point at = from + Point{line.x * stride / strides, 0, line.z * stride / strides};
    const std::optional<Fixed> next = ground.floor(at, side);
    // A long drop may be a pit with no way out.
    if (next && std::abs(*next - *floor) > level_height) return false;
    floor = next;
  }
  return floor.has_value();
}

std::vector<Tile> find_path(const Ground& ground, Tile from, Tile to, bool breaks_walls) {
  PathSearch search{from, to};
  search.run(ground, breaks_walls);
  return search.path();
}

}  // namespace cubes
