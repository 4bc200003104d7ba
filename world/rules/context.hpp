// The state that all of the server's game systems share.
#pragma once

#include <set>
#include <string>

#include "world/rules/chat/chat_queue.hpp"
#include "world/rules/players/profiles.hpp"
#include "world/rules/random.hpp"
#include "world/rules/spatial_grid.hpp"
#include "world/shared/ground.hpp"

namespace cubes {

class GameContext {
 public:
  GameContext(World& server_world, GameListener& host_listener, const GameSettings& settings)
      : world{server_world},
        listener{host_listener},
        level{server_world.level()},
        mode{settings.mode},
        watchable{settings.watchable},
        random{world_random(settings.seed)} {}

  [[nodiscard]] const Map& map() const { return level.map(); }
  [[nodiscard]] Ground ground(Land land) const { return {level, land}; }

  /// The positions of players who are not away. Rebuilt on first use after
  /// `invalidate_player_grid`.
  const SpatialGrid& player_grid();
  void invalidate_player_grid() { grid_is_stale_ = true; }

  /// Sends a banner to every player and spectator, and reports it to the listener.
  void announce(const std::string& text);
  /// Also marks the moment in the replay.
  void announce(const std::string& text, MarkKind kind);
  void mark(MarkKind kind, std::string_view text) {
    world.mark(static_cast<std::uint8_t>(kind), text);
  }

  World& world;
  GameListener& listener;
  Level level;
  Mode mode;
  bool watchable;
  Random random;
  Profiles profiles;
  ChatQueue chat_queue;
  /// The patches that have changed since the last save.
  std::set<tickwire::PatchKey> dirty_patches;
  /// The number of steps run. Unlike the server's tick, it does not jump ahead after a stall.
  Tick now = 0;
  /// The host's clock, as of the latest `Admin::set_time`.
  WallTime wall_time;
  /// How many times everyone has been sent back to the camp, by a new round or a restart.
  int reset_count = 0;
  /// A restart does not reset this, so each match of a session has its own number.
  int matches_started = 0;

 private:
  SpatialGrid grid_;
  bool grid_is_stale_ = true;
};

}  // namespace cubes
