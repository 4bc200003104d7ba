#include "world/rules/modes/mission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "world/shared/landmarks.hpp"
#include "world/shared/match.hpp"

namespace cubes {
namespace {

constexpr int base_lives = 2;
constexpr int lives_per_player = 2;
constexpr Tick results_ticks = seconds(12);
constexpr int beacon_points = 100;

// The whole team lights the beacon in 5 s. Half of it takes 45 s and fewer take 90 s, so that a
// straggler cannot hold the others up for ever.
constexpr int full_charge = seconds(90);

int charge_rate(int there, int needed) {
  if (there == needed) return 18;
  return 2 * there >= needed ? 2 : 1;
}

bool at_beacon(const Player& player, const Map& map, int round) {
  return player.health > 0 && player.land == Land::ashlands &&
         within(player.at, centre_of(beacon_tile(map, round)), beacon_radius);
}

}  // namespace

Mission::Mission(GameContext& context, HealthSystem& health, Enemies& enemies)
    : context_{context}, health_{health}, enemies_{enemies}, outposts_{context, health, enemies} {
  start_round();
}

Spot Mission::joining_spot() {
  if (team_spot_found_at_ != context_.now) team_spot_ = find_team_spot();
  team_spot_found_at_ = context_.now;

  const Fixed radius = spawn_radius(context_);
  const bool at_camp = !team_spot_ || (team_spot_->land == Land::meadows &&
                                       within(team_spot_->at, centre_of(camp_tile(context_.map())),
                                              9 * tile_side + radius));
  return at_camp ? starting_spot(context_) : open_spot(context_, *team_spot_, radius);
}

Spot Mission::respawn_spot(Land land) {
  return open_spot(context_, outposts_.checkpoint(land), spawn_radius(context_));
}

void Mission::step() {
  if (context_.profiles.all().empty()) {
    // Reset the mission, so that the next player to join starts at round 1.
    if (round_ticks_ > 0) {
      if (status_.phase != Phase::underway) ++context_.reset_count;
      status_ = {.danger = 1};
      start_round();
    }
    return;
  }

  if (status_.phase != Phase::underway) {
    status_.seconds_left = whole_seconds(next_round_at_ - context_.now);
    if (context_.now < next_round_at_) return;
    ++context_.reset_count;
    // A loss lowers the danger, or a team would get stuck at a level that it cannot beat.
    status_.danger = std::max(status_.danger + (status_.phase == Phase::won ? 1 : -1), 1);
    start_round();
    return;
  }

  // The first round begins only when a player has joined.
  if (++round_ticks_ == 1) {
    context_.mark(MarkKind::round_start, fmt::format("Round {} has begun", status_.round));
  }
  count_players();
  outposts_.step({std::max(status_.needed, 1), status_.danger});
  count_deaths();
  if (status_.phase == Phase::underway) charge_beacon();
}

void Mission::start_round() {
  // The round number is 16 bits on the wire, and both sides compute the beacon's position from it.
  constexpr int last_round = 65535;

  status_ = {
      .phase = Phase::underway, .round = status_.round % last_round + 1, .danger = status_.danger};
  round_ticks_ = peak_players_ = lives_spent_ = charge_ = 0;
  gate_taken_ = false;
  team_spot_found_at_.reset();

  enemies_.clear();
  outposts_.lay_out(status_.round);
  if (context_.profiles.all().empty()) return;

  for (const auto& [id, profile] : context_.profiles.all())
    health_.respawn(id, starting_spot(context_));
  count_players();
  count_deaths();
  context_.announce(fmt::format("Round {}, danger {}: cross the Meadows and take the gate",
                                status_.round, status_.danger));
}

void Mission::count_players() {
  status_.at_beacon = status_.needed = 0;

  for (const Seat seat : context_.world.seats()) {
    const Player& player = context_.world.player(seat.id);
    const Profile& profile = context_.profiles.at(seat.id);
    const bool there = at_beacon(player, context_.map(), status_.round);
    if (there) ++status_.at_beacon;
    if (there || !profile.idle(context_.now)) ++status_.needed;

    if (player.land == Land::ashlands && !std::exchange(gate_taken_, true)) {
      context_.announce(fmt::format("{} has reached the Ashlands", profile.name));
    }
  }
  peak_players_ = std::max(peak_players_, status_.needed);
}

void Mission::count_deaths() {
  const int lives_before = base_lives + lives_per_player * peak_players_ - lives_spent_;
  const int deaths = health_.take_death_count();
  lives_spent_ += deaths;
  status_.lives = std::max(lives_before - deaths, 0);

  if (deaths > lives_before) {
    end_round(Phase::lost);
  } else if (deaths > 0 && status_.lives == 0) {
    context_.announce("No lives left: the next death ends the round");
  }
}

void Mission::charge_beacon() {
  if (status_.at_beacon == 0) {
    charge_ = status_.seconds_left = 0;
    return;
  }

  const int rate = charge_rate(status_.at_beacon, status_.needed);
  charge_ += rate;
  status_.seconds_left = whole_seconds((full_charge - charge_) / rate + 1);
  if (charge_ < full_charge) return;

  for (const Seat seat : context_.world.seats()) {
    if (at_beacon(context_.world.player(seat.id), context_.map(), status_.round)) {
      context_.profiles.at(seat.id).score.points += beacon_points;
    }
  }
  end_round(Phase::won);
}

void Mission::end_round(Phase phase) {
  enemies_.clear();
  next_round_at_ = context_.now + results_ticks;
  status_.phase = phase;
  status_.seconds_left = whole_seconds(results_ticks);
  status_.round_seconds = whole_seconds(round_ticks_);

  context_.announce(phase == Phase::won
                        ? fmt::format("The beacon is lit! Round {} won in {}", status_.round,
                                      format_clock(status_.round_seconds))
                        : fmt::format("The team is out of lives. Round {} is lost", status_.round),
                    MarkKind::round_end);
}

// The position of the median player, with non-idle players ranked by progress towards the goal.
std::optional<Spot> Mission::find_team_spot() {
  std::vector<Spot> spots;
  for (const Seat seat : context_.world.seats()) {
    const Player& player = context_.world.player(seat.id);
    if (!context_.profiles.at(seat.id).idle(context_.now))
      spots.push_back({player.land, player.at});
  }
  if (spots.empty()) return std::nullopt;

  const Status underway{.phase = Phase::underway, .round = status_.round};
  std::ranges::stable_sort(spots, {}, [&](const Spot& spot) {
    const Point gap = *goal(context_.map(), underway, spot.land) - spot.at;
    return std::pair{spot.land, -(std::abs(gap.x) + std::abs(gap.z))};
  });
  return spots[spots.size() / 2];
}

}  // namespace cubes
