// Where a round's enemies wait, and how many they are.
#pragma once

#include <vector>

#include "world/rules/enemies/enemies.hpp"

namespace cubes {

struct Difficulty {
  int players = 1;
  /// From 1.
  int danger = 1;
};

class Outposts {
 public:
  Outposts(GameContext& context, HealthSystem& health, Enemies& enemies)
      : context_{context}, health_{health}, enemies_{enemies} {}

  /// Strings outposts along the way to the gate, and on to this round's beacon.
  void lay_out(int round);

  /// Mans those that players come near, and sends packs after players in the Ashlands.
  void step(Difficulty difficulty);

  /// The furthest outpost in `land` that has been cleared, or else where that land starts.
  [[nodiscard]] Spot checkpoint(Land land) const;

 private:
  struct Outpost {
    Spot spot;
    /// Its enemies for a lone player, in turn: more players meet the list again.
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
