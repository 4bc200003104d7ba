// The co-op mission: its rounds, the team's lives, and the beacon.
#pragma once

#include "world/rules/modes/outposts.hpp"

namespace cubes {

class Mission {
 public:
  Mission(Stage& stage, Wounds& wounds, Horde& horde);

  [[nodiscard]] const Status& status() const { return status_; }

  /// For one who joins: near the team, or at the camp while the team is still there.
  Spot joining_spot();
  Spot respawn_spot(Land land);

  void step();

 private:
  void start_round();
  void count_players();
  void count_deaths();
  void charge_beacon();
  void end_round(Phase phase);
  std::optional<Spot> find_team();

  Stage& stage_;
  Wounds& wounds_;
  Horde& horde_;
  Outposts outposts_;
  Status status_{.danger = 1};

  /// Of this round.
  Tick ticks_ = 0;
  int most_players_ = 0;
  int lives_spent_ = 0;
  int charge_ = 0;
  bool gate_taken_ = false;

  Tick next_round_ = 0;
  /// Found at most once a tick, however many join in it.
  std::optional<Spot> team_;
  std::optional<Tick> team_found_at_;
};

}  // namespace cubes
