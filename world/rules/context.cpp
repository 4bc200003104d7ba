#include "world/rules/context.hpp"

namespace cubes {

const Grid& Stage::player_grid() {
  if (grid_is_stale_) {
    std::vector<Grid::Pin> pins;
    pins.reserve(world.seats().size());
    for (const Seat seat : world.seats()) {
      const Player& player = world.player(seat.id);
      pins.push_back({seat.id, player.land, player.at});
    }
    grid_.fill(pins);
    grid_is_stale_ = false;
  }
  return grid_;
}

void Stage::announce(const std::string& text) {
  outbox.banner(text);
  listener.announced(text);
}

}  // namespace cubes
