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

class Stage {
 public:
  Stage(World& served, Listener& host, const Settings& settings)
      : world{served},
        listener{host},
        level{served.level()},
        mode{settings.mode},
        dice{settings.seed} {}

  [[nodiscard]] const Map& map() const { return level.map(); }
  [[nodiscard]] Ground ground(Land land) const { return {level, land}; }

  /// Those in play. It is built when first asked for after `players_moved`.
  const Grid& player_grid();
  void players_moved() { grid_is_stale_ = true; }

  /// Tells every player, and the host.
  void announce(const std::string& text);

  World& world;
  Listener& listener;
  Level level;
  Mode mode;
  Dice dice;
  People people;
  Outbox outbox;
  /// Those that players or enemies have changed, until a save takes them.
  std::set<tickwire::PatchKey> worked_patches;
  /// Counts steps. Unlike the server's tick it skips nothing in a stall.
  Tick now = 0;
  /// Counts the times that everyone was sent back to the camp.
  int fresh_starts = 0;

 private:
  Grid grid_;
  bool grid_is_stale_ = true;
};

}  // namespace cubes
