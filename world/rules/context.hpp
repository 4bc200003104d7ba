// What every part of the rules works on.
#pragma once

#include <set>
#include <string>

#include "world/rules/chat/chat_queue.hpp"
#include "world/rules/dice.hpp"
#include "world/rules/players/profiles.hpp"
#include "world/rules/spatial_grid.hpp"
#include "world/shared/ground.hpp"

namespace cubes {

class GameContext {
 public:
  GameContext(World& server_world, Listener& host_listener, const Settings& settings)
      : world{server_world},
        listener{host_listener},
        level{server_world.level()},
        mode{settings.mode},
        random{settings.seed} {}

  [[nodiscard]] const Map& map() const { return level.map(); }
  [[nodiscard]] Ground ground(Land land) const { return {level, land}; }

  /// Those in play. It is built when first asked for after `invalidate_player_grid`.
  const SpatialGrid& player_grid();
  void invalidate_player_grid() { grid_is_stale_ = true; }

  /// Tells every player, and the host.
  void announce(const std::string& text);

  World& world;
  Listener& listener;
  Level level;
  Mode mode;
  Dice random;
  Profiles people;
  ChatQueue chat_queue;
  /// Those that players or enemies have changed, until a save takes them.
  std::set<tickwire::PatchKey> dirty_patches;
  /// Counts steps. Unlike the server's tick it skips nothing in a stall.
  Tick now = 0;
  /// Counts the times that everyone was sent back to the camp.
  int reset_count = 0;

 private:
  SpatialGrid grid_;
  bool grid_is_stale_ = true;
};

}  // namespace cubes
