// The co-op mission: its rounds, the team's lives, and the beacon.
#pragma once

#include "world/rules/modes/outposts.hpp"

namespace cubes {

class Mission {
 public:
  Mission(GameContext& context, HealthSystem& health, Enemies& enemies);

  [[nodiscard]] const Status& status() const { return status_; }

  /// Where a joining player starts: near the team, or at the camp while the team is still there.
  Spot joining_spot();
  Spot respawn_spot(Land land);

  void step();

 private:
  void start_round();
  void count_players();
  void count_deaths();
  void charge_beacon();
  void end_round(Phase phase);
  std::optional<Spot> find_team_spot();

  GameContext& context_;
  HealthSystem& health_;
  Enemies& enemies_;
  Outposts outposts_;
  Status status_{.danger = 1};

  /// Reset at the start of each round.
  Tick round_ticks_ = 0;
  int peak_players_ = 0;
  int lives_spent_ = 0;
  int charge_ = 0;
  bool gate_taken_ = false;

  Tick next_round_at_ = 0;
  /// Computed at most once per tick, however many players join in that tick.
  std::optional<Spot> team_spot_;
  std::optional<Tick> team_spot_found_at_;
};

}  // namespace cubes
