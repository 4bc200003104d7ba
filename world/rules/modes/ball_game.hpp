// Ball mode: two teams on the pitch, and a goal scores a point. The shared physics moves the ball
// and the players. Only these rules decide on a goal, so a client never shows one that it
// predicted.
#pragma once

#include "world/rules/combat/health.hpp"
#include "world/rules/modes/match_flow.hpp"
#include "world/rules/modes/match_mode.hpp"

namespace cubes {

class BallGame final : public MatchMode {
 public:
  /// From a goal to the next kick-off.
  static constexpr Tick goal_pause_ticks = seconds(3);

  /// Builds the pitch, and starts a warm-up on it.
  BallGame(GameContext& context, HealthSystem& health, MatchSettings settings);

  [[nodiscard]] MatchStatus status() const override;

  void on_join(Profile& profile, Player& player) override;
  void on_leave(const Profile& profile) override { flow_.on_leave(profile); }
  void respawn(EntityId id) override;
  void clear_scores() override { flow_.clear_scores(); }
  void step() override;
  void end() override { context_.world.despawn(ball_); }

 private:
  struct Goal {
    Team team = Team::none;
    Tick kick_off_at = 0;
  };

  struct Touch {
    EntityId player{};
    Tick at = 0;
  };

  void watch_goals();
  void score(Team team, EntityId toucher);
  void line_up();
  void drop_ball();
  void place(EntityId id, Point at);
  Point entry_spot(Team team);

  GameContext& context_;
  HealthSystem& health_;
  MatchFlow flow_;
  EntityId ball_;
  /// Set during the pause after a goal.
  std::optional<Goal> goal_;
  /// Each team's latest since the ball dropped.
  std::map<Team, Touch> touches_;
  std::uint8_t touch_count_ = 0;
};

}  // namespace cubes
