// The arena mode: a kill scores a point. It also places the players, shields those who have just
// spawned, drops pickups and keeps the fight inside the boundary.
#pragma once

#include "world/rules/combat/health.hpp"
#include "world/rules/combat/pickups.hpp"
#include "world/rules/modes/match_flow.hpp"
#include "world/rules/modes/match_mode.hpp"

namespace cubes {

class Arena final : public MatchMode {
 public:
  /// Starts a warm-up. While it exists, deaths count towards the match and not the saved scores.
  Arena(GameContext& context, HealthSystem& health, Pickups& pickups,
        const MatchSettings& settings);
  ~Arena() override;

  [[nodiscard]] MatchStatus status() const override;

  void on_join(Profile& profile, Player& player) override;
  void on_leave(const Profile& profile) override { flow_.on_leave(profile); }
  /// An attack ends the attacker's shield.
  void on_attack(EntityId id) override;
  void respawn(EntityId id) override;
  void clear_scores() override { flow_.clear_scores(); }
  void step() override;

 private:
  void score_death(Profile& victim, Profile* killer);
  void start_warm_up();
  void start_play();
  void fit_radius_to_players();
  void hurt_players_outside();

  void place(EntityId id, Spot spot);
  Spot spot_for(const Profile& profile);
  /// Near the boundary, at `angle` from the centre.
  Spot edge_spot(Angle angle);
  Spot spot_away_from_opponents(const Profile& profile);

  GameContext& context_;
  HealthSystem& health_;
  Pickups& pickups_;
  MatchFlow flow_;
  int radius_tiles_ = 0;
  Tick next_spark_at_ = 0;
  Tick next_streak_banner_at_ = 0;
};

}  // namespace cubes
