#include "client/bots/cube_crew.hpp"

#include <algorithm>

#include "client/bots/cube_bot.hpp"

namespace bots {

std::unique_ptr<tickwire::Bot<cubes::Cubes>> Crew::make_bot(const tickwire::Role& role) {
  return std::make_unique<CubeBot>(role, company_);
}

tickwire::Vocabulary Crew::vocabulary() const {
  tickwire::Vocabulary words{
      .counts = {"chat.expected",     "chat.delivered",   "chat.duplicated",
                 "chat.out_of_order", "chat.skipped",     "shots.fired",
                 "shots.aimed",       "shots.hit",        "shots.void",
                 "effects.shown",     "effects.repeated", "ground.edits",
                 "ground.blinks",     "gates.taken",      "gates.slides",
                 "gates.wrong_land",  "mission.won",      "mission.won_at_first_try",
                 "mission.lost",      "mission.deaths"},
      .spreads = {"chat.delay_ms", "mission.seconds"},
      .referee_counts = {"pickups.taken", "pickups.contested", "pickups.doubled"},
      .units_per_tile = cubes::tile_side};
  for (const BehaviourInfo& behaviour : behaviours) words.behaviours.emplace_back(behaviour.name);
  return words;
}

void Crew::referee(tickwire::World<cubes::Cubes>& world, tickwire::Meter& meter) {
  std::vector<PickupReferee::Standing> players;
  for (const tickwire::Seat seat : world.seats())
    players.push_back({seat.id, world.player(seat.id)});
  pickups_.watch(std::move(players), world.entities(), meter);
}

bool Crew::settled() const {
  return company_.chat.settled() && std::ranges::all_of(company_.bots, &CubeBot::settled);
}

void Crew::finish() {
  company_.chat.finish();
  for (CubeBot* bot : company_.bots) bot->finish();
}

}  // namespace bots
