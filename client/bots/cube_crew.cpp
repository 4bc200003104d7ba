#include "client/bots/cube_crew.hpp"

#include <algorithm>

#include "client/bots/cube_bot.hpp"
#include "client/bots/metrics/ball_metrics.hpp"

namespace bots {

std::string BotProfile::name_for(const tickwire::Role& role) const {
  const bool alone = role.clients == 1 && role.index == 0;
  return alone ? name : name + "-" + std::to_string(role.index + 1);
}

std::unique_ptr<tickwire::Bot<cubes::Cubes>> CubeCrew::make_bot(const tickwire::Role& role) {
  return std::make_unique<CubeBot>(role, shared_);
}

tickwire::Vocabulary CubeCrew::vocabulary() const {
  tickwire::Vocabulary result{
      .counts = {"chat.expected",     "chat.delivered",   "chat.duplicated",
                 "chat.out_of_order", "chat.skipped",     "shots.fired",
                 "shots.aimed",       "shots.hit",        "shots.void",
                 "effects.shown",     "effects.repeated", "ground.edits",
                 "ground.blinks",     "gates.taken",      "gates.slides",
                 "gates.wrong_land",  "mission.won",      "mission.won_at_first_try",
                 "mission.lost",      "mission.deaths",   "matches.finished"},
      .spreads = {"chat.delay_ms", "mission.seconds", "matches.seconds"},
      .referee_counts = {"pickups.taken", "pickups.contested", "pickups.doubled"},
      .units_per_tile = cubes::tile_side};
  for (const BehaviourInfo& behaviour : behaviours) result.behaviours.emplace_back(behaviour.name);
  if (shared_.ball) BallMetrics::add_keys(result);
  return result;
}

void CubeCrew::referee(tickwire::World<cubes::Cubes>& world, tickwire::Meter& meter) {
  std::vector<PickupMetrics::PlayerState> players;
  for (const tickwire::Seat seat : world.seats())
    players.push_back({seat.id, world.player(seat.id)});
  pickups_.record_tick(std::move(players), world.entities(), meter);
  if (shared_.ball) shared_.ball->record(world, meter);
}

bool CubeCrew::settled() const {
  return shared_.chat.settled() && std::ranges::all_of(shared_.bots, &CubeBot::settled);
}

void CubeCrew::finish() {
  shared_.chat.finish();
  for (CubeBot* bot : shared_.bots) bot->finish();
}

}  // namespace bots
