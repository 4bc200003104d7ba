#include "world/rules/modes/ready_check.hpp"

#include "world/shared/match.hpp"

namespace cubes {
namespace {

// Longer than it takes to run through a ring, so that nobody changes team by accident.
constexpr Tick ticks_to_ready = seconds(1) * 3 / 4;

}  // namespace

bool ReadyCheck::step(MatchStatus& match) {
  watch_rings(match);

  match.ready = match.needed = 0;
  for (const Seat seat : context_.world.seats()) {
    const Profile& profile = context_.profiles.at(seat.id);
    if (profile.match.ready) ++match.ready;
    if (profile.match.ready || !profile.idle(context_.now)) ++match.needed;
  }

  if (match.ready < 2 || 2 * match.ready < match.needed) {
    wait_ends_at_.reset();
    match.seconds_left = 0;
    return false;
  }
  if (!wait_ends_at_) wait_ends_at_ = context_.now + max_wait_ticks;
  match.seconds_left = whole_seconds(*wait_ends_at_ - context_.now);
  return match.ready == match.needed || context_.now >= *wait_ends_at_;
}

void ReadyCheck::reset() {
  ticks_in_ring_.clear();
  wait_ends_at_.reset();
}

void ReadyCheck::watch_rings(const MatchStatus& match) {
  std::map<EntityId, Tick> ticks;
  for (const Team team : ring_teams(match)) {
    const auto visit = [&](const SpatialGrid::Item& item) {
      if (context_.world.player(item.id).health == 0) return;
      ticks[item.id] = ticks_in_ring_[item.id] + 1;
      // Once for each visit, so that /unready also works inside the ring.
      if (ticks[item.id] != ticks_to_ready) return;

      MatchScore& score = context_.profiles.at(item.id).match;
      score.ready = true;
      score.chose_team = score.chose_team || score.team != team;
      score.team = team;
    };
    context_.player_grid().for_each_near(
        warm_up_land(match), ready_ring(context_.map(), match, team), ready_ring_radius, visit);
  }
  ticks_in_ring_ = std::move(ticks);
}

}  // namespace cubes
