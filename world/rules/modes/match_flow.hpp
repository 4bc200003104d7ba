// The course of a match: warm-up, countdown, play, overtime and results, then the next warm-up. It
// knows the teams and the limits, but not how points are scored or where the players stand.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "world/rules/modes/ready_check.hpp"

namespace cubes {

class MatchFlow {
 public:
  static constexpr Tick countdown_ticks = seconds(5);
  static constexpr Tick overtime_ticks = seconds(60);
  static constexpr Tick results_ticks = seconds(12);

  /// Starts a warm-up with the players who are already there.
  MatchFlow(GameContext& context, const MatchSettings& settings);

  [[nodiscard]] const MatchStatus& status() const { return status_; }

  /// Gives the player a team. One who rejoins with the same key and name gets their team and score
  /// back. Call it again if the player is renamed.
  void on_join(Profile& profile);
  void on_leave(const Profile& profile);
  /// Also scores for the player's team. Points from the warm-up are shown, and then discarded.
  void add_point(Profile& profile);
  /// A point that no player gets.
  void add_point(Team team);
  /// Zeroes the scores of all players and both teams. The clock runs on.
  void clear_scores();

  /// Call once per tick. Returns the new phase if it has changed.
  std::optional<MatchPhase> step();

 private:
  /// A side is a team, or a player who has no team.
  struct Standings {
    int sides = 0;
    int best_score = 0;
    /// The only side with the best score. Neither is set in a tie.
    Team leading_team = Team::none;
    std::optional<EntityId> leader;

    [[nodiscard]] bool has_leader() const { return leader || leading_team != Team::none; }
  };

  void announce_if_close(std::string_view side, int score);
  void advance();
  void enter(MatchPhase phase, std::optional<Tick> length);
  void start_warm_up();
  void start_play();
  void check_for_end();
  void finish(const Standings& standings);
  void reset_players();
  [[nodiscard]] Standings standings() const;

  GameContext& context_;
  MatchSettings settings_;
  ReadyCheck ready_check_;
  MatchStatus status_;
  /// Empty in a phase that has no time limit.
  std::optional<Tick> phase_ends_at_;
  Tick play_started_at_ = 0;
  /// Players who have left since the warm-up or the match began, by key and `name_key`.
  std::map<std::pair<std::optional<PlayerKey>, std::string>, MatchScore> departed_;
};

}  // namespace cubes
