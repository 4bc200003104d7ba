#include "client/bots/gauges/pickup_referee.hpp"

#include <algorithm>
#include <iterator>

namespace bots {
namespace {

using namespace cubes;

constexpr Fixed reach = tile_side;
// A pickup's place is rounded on its way into a Sighting.
constexpr Fixed rounding = tile_side / 32;

bool gained(const Player& before, const Player& after, Kind kind) {
  return kind == Kind::heart ? after.health > before.health
                             : after.rapid_ticks > before.rapid_ticks;
}

}  // namespace

void PickupReferee::watch(std::vector<Standing> players, std::span<const Sighting> entities,
                          tickwire::Meter& meter) {
  std::vector<Sighting> pickups;
  std::ranges::copy_if(entities, std::back_inserter(pickups),
                       [](const Sighting& seen) { return is_pickup(seen.entity.kind); });

  std::vector<Sighting> gone = std::move(last_pickups_);
  std::erase_if(gone, [&](const Sighting& seen) {
    return std::ranges::count(pickups, seen.id, &Sighting::id) > 0;
  });
  for (const Sighting& pickup : gone) judge(pickup.entity, gone, players, meter);

  last_pickups_ = std::move(pickups);
  last_players_ = std::move(players);
}

void PickupReferee::judge(const Entity& pickup, std::span<const Sighting> gone,
                          std::span<const Standing> players, tickwire::Meter& meter) const {
  int suitors = 0;
  int winners = 0;
  for (const auto& [id, player] : players) {
    if (player.land != pickup.land || !within(player.at, pickup.at, reach + rounding)) continue;
    const auto last = std::ranges::find(last_players_, id, &Standing::id);
    if (last == last_players_.end() || last->player.warp != player.warp) continue;

    const bool wants = pickup.kind != Kind::heart || last->player.health < full_health;
    if (wants && player.health > 0 && within(player.at, pickup.at, reach - rounding)) ++suitors;
    if (gained(last->player, player, pickup.kind)) ++winners;
  }
  if (winners == 0) return;

  const auto on_offer = std::ranges::count_if(gone, [&](const Sighting& other) {
    return other.entity.kind == pickup.kind && within(other.entity.at, pickup.at, 2 * reach);
  });
  meter.count("pickups.taken", meter.now());
  if (suitors > 1) meter.count("pickups.contested", meter.now());
  if (winners > on_offer) meter.count("pickups.doubled", meter.now());
}

}  // namespace bots
