#include "world/rules/context.hpp"

namespace cubes {

const SpatialGrid& GameContext::player_grid() {
  if (grid_is_stale_) {
    std::vector<SpatialGrid::Item> items;
    items.reserve(world.seats().size());
    for (const Seat seat : world.seats()) {
      const Player& player = world.player(seat.id);
      items.push_back({seat.id, player.land, player.at});
    }
    grid_.rebuild(items);
    grid_is_stale_ = false;
  }
  return grid_;
}

void GameContext::announce(const std::string& text) {
  chat_queue.banner(text);
  listener.announced(text);
}

void GameContext::announce(const std::string& text, MarkKind kind) {
  announce(text);
  mark(kind, text);
}

}  // namespace cubes
