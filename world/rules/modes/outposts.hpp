// Spawns the mission's enemies: groups that guard outposts, and waves that chase players.
#pragma once

#include <vector>

#include "world/rules/enemies/enemies.hpp"

namespace cubes {

struct Difficulty {
  int players = 1;
  /// At least 1.
  int danger = 1;
};

class Outposts {
 public:
  Outposts(GameContext& context, HealthSystem& health, Enemies& enemies)
      : context_{context}, health_{health}, enemies_{enemies} {}

  /// Places outposts along the way to the gate, and from there to this round's beacon.
  void lay_out(int round);

  /// Spawns the enemies of outposts that players approach, and sends waves after players in the
  /// Ashlands.
  void step(Difficulty difficulty);

  /// The furthest cleared outpost in `land`. Without one, the camp or the arrival tile.
  [[nodiscard]] Spot checkpoint(Land land) const;

 private:
  struct Outpost {
    Spot spot;
    /// The enemies for a single player, in spawn order. The list repeats for a larger group.
    std::vector<Kind> garrison;
    int spawned = 0;
    bool cleared = false;
  };

  void place_along(Land land, Point from, Point to,
                   const std::vector<std::vector<Kind>>& garrisons);
  void update_outpost(Outpost& outpost, Enemies::GroupId group, Difficulty difficulty);
  void send_wave(Difficulty difficulty);

  GameContext& context_;
  HealthSystem& health_;
  Enemies& enemies_;
  std::vector<Outpost> outposts_;
  /// Empty while nobody is in the Ashlands.
  std::optional<Tick> next_wave_at_;
};

}  // namespace cubes
