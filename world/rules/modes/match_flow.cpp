#include "world/rules/modes/match_flow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "world/rules/modes/teams.hpp"
#include "world/shared/match.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

constexpr std::size_t max_departed_players = 8000;
// The number is 16 bits on the wire.
constexpr int last_match_number = 65535;

}  // namespace

MatchFlow::MatchFlow(GameContext& context, const MatchSettings& settings)
    : context_{context}, settings_{settings}, ready_check_{context} {
  bool red = true;
  for (const auto& [id, profile] : context_.profiles.all()) {
    const Team team = std::exchange(red, !red) ? Team::red : Team::blue;
    context_.profiles.at(id).match = {.team = settings_.teams ? team : Team::none};
  }
  start_warm_up();
}

void MatchFlow::on_join(Profile& profile) {
  if (const auto earlier = departed_.extract({profile.key, name_key(profile.name)})) {
    profile.match = earlier.mapped();
  } else if (settings_.teams && profile.match.team == Team::none) {
    profile.match.team = smaller_team(context_.profiles);
  }
}

void MatchFlow::on_leave(const Profile& profile) {
  if (departed_.size() < max_departed_players) {
    departed_[{profile.key, name_key(profile.name)}] = profile.match;
  }
}

void MatchFlow::add_point(Profile& profile) {
  ++profile.match.points;
  if (profile.match.team != Team::none) return add_point(profile.match.team);
  if (status_.underway()) announce_if_close(profile.name, profile.match.points);
}

void MatchFlow::add_point(Team team) {
  if (!status_.underway()) return;
  announce_if_close(name_of(team), ++(team == Team::red ? status_.red_score : status_.blue_score));
}

void MatchFlow::announce_if_close(std::string_view side, int score) {
  if (score == settings_.score_limit - 1) {
    context_.announce(fmt::format("{} needs one more to win", side));
  }
}

void MatchFlow::clear_scores() {
  status_.red_score = status_.blue_score = 0;
  for (const auto& [id, profile] : context_.profiles.all()) {
    context_.profiles.at(id).match.clear_counts();
  }
  for (auto& [who, score] : departed_) score.clear_counts();
}

std::optional<MatchPhase> MatchFlow::step() {
  const MatchPhase before = status_.phase;
  advance();

  if (phase_ends_at_) status_.seconds_left = whole_seconds(*phase_ends_at_ - context_.now);
  for (const Seat seat : context_.world.seats()) {
    show_match(context_.profiles.at(seat.id), context_.world.player(seat.id));
  }
  return status_.phase == before ? std::nullopt : std::optional{status_.phase};
}

void MatchFlow::advance() {
  const bool time_is_up = phase_ends_at_ && context_.now >= *phase_ends_at_;

  if (status_.phase == MatchPhase::warm_up) {
    if (ready_check_.step(status_)) enter(MatchPhase::countdown, countdown_ticks);
  } else if (status_.phase == MatchPhase::countdown) {
    if (context_.world.seats().size() < 2) {
      start_warm_up();
    } else if (time_is_up) {
      start_play();
    }
  } else if (status_.underway()) {
    check_for_end();
  } else if (time_is_up || context_.profiles.all().empty()) {
    start_warm_up();
  }
}

void MatchFlow::enter(MatchPhase phase, std::optional<Tick> length) {
  status_.phase = phase;
  status_.seconds_left = 0;
  phase_ends_at_ = length ? std::optional{context_.now + *length} : std::nullopt;
}

void MatchFlow::start_warm_up() {
  status_ = {.teams = settings_.teams,
             .number = context_.matches_started % last_match_number + 1,
             .score_limit = settings_.score_limit,
             .ball = context_.mode == Mode::ball};
  enter(MatchPhase::warm_up, std::nullopt);
  ready_check_.reset();
  reset_players();
}

void MatchFlow::start_play() {
  ++context_.matches_started;
  play_started_at_ = context_.now;
  const int limit = settings_.time_limit_seconds;
  enter(MatchPhase::playing, limit > 0 ? std::optional{seconds(limit)} : std::nullopt);

  if (settings_.teams) even_out_teams(context_.profiles);
  reset_players();
  context_.announce(
      fmt::format("Match {} has begun. {}!", status_.number, describe_score_limit(status_)),
      MarkKind::round_start);
}

void MatchFlow::check_for_end() {
  status_.seconds_played = static_cast<int>((context_.now - play_started_at_) / seconds(1));

  const Standings now = standings();
  const bool overtime = status_.phase == MatchPhase::overtime;
  const bool time_is_up = phase_ends_at_ && context_.now >= *phase_ends_at_;
  const bool at_limit = settings_.score_limit > 0 && now.best_score >= settings_.score_limit;

  if (now.sides == 0) {
    start_warm_up();
  } else if (now.sides == 1 || (now.has_leader() && (at_limit || time_is_up || overtime)) ||
             (overtime && time_is_up)) {
    finish(now);
  } else if (time_is_up) {
    enter(MatchPhase::overtime, overtime_ticks);
    context_.announce("Overtime: the first to take the lead wins");
  }
}

void MatchFlow::finish(const Standings& standings) {
  enter(MatchPhase::results, results_ticks);
  status_.winning_team = standings.leading_team;
  status_.winner = standings.leader;

  const Team team = standings.leading_team;
  std::string result = fmt::format("Match {} is a draw", status_.number);
  if (standings.leader) {
    result = fmt::format("{} wins match {}", context_.profiles.at(*standings.leader).name,
                         status_.number);
  } else if (team != Team::none) {
    result = fmt::format("{} wins match {}, {} to {}", name_of(team), status_.number,
                         status_.score_of(team), status_.score_of(opponent_of(team)));
  }
  context_.announce(result, MarkKind::round_end);
}

void MatchFlow::reset_players() {
  departed_.clear();
  for (const auto& [id, profile] : context_.profiles.all()) {
    context_.profiles.at(id).match = {.team = profile.match.team,
                                      .chose_team = profile.match.chose_team};
  }
}

// A side whose players have all left is not counted, so the other side wins.
MatchFlow::Standings MatchFlow::standings() const {
  Standings result;
  const auto add_side = [&](int score, Team team, std::optional<EntityId> player) {
    if (++result.sides == 1 || score > result.best_score) {
      result = {result.sides, score, team, player};
    } else if (score == result.best_score) {
      result = {result.sides, score};
    }
  };

  const auto& profiles = context_.profiles.all();
  if (!settings_.teams) {
    for (const auto& [id, profile] : profiles) add_side(profile.match.points, Team::none, id);
    return result;
  }
  for (const Team team : {Team::red, Team::blue}) {
    const auto is_member = [team](const auto& entry) { return entry.second.match.team == team; };
    if (std::ranges::any_of(profiles, is_member)) add_side(status_.score_of(team), team, {});
  }
  return result;
}

}  // namespace cubes
