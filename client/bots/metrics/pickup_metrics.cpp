#include "client/bots/metrics/pickup_metrics.hpp"

#include <algorithm>
#include <iterator>

namespace bots {
namespace {

using namespace cubes;

constexpr Fixed pickup_reach = tile_side;
// A Sighting holds a pickup's position rounded, by at most this much.
constexpr Fixed position_error = tile_side / 32;

bool gained(const Player& before, const Player& after, Kind kind) {
  return kind == Kind::heart ? after.health > before.health
                             : after.rapid_ticks > before.rapid_ticks;
}

}  // namespace

void PickupMetrics::record_tick(std::vector<PlayerState> players,
                                std::span<const Sighting> entities, tickwire::Meter& meter) {
  std::vector<Sighting> present;
  std::ranges::copy_if(entities, std::back_inserter(present), [](const Sighting& seen) {
    return is_pickup(seen.entity.kind) || (is_enemy(seen.entity.kind) && seen.entity.health > 0);
  });
  std::ranges::sort(present, {}, &Sighting::id);

  std::vector<Sighting> gone;
  std::ranges::set_difference(last_present_, present, std::back_inserter(gone), {}, &Sighting::id,
                              &Sighting::id);
  for (const Sighting& sighting : gone) {
    if (is_pickup(sighting.entity.kind)) count_pickup(sighting.entity, gone, players, meter);
  }

  last_present_ = std::move(present);
  last_players_ = std::move(players);
}

void PickupMetrics::count_pickup(const Entity& pickup, std::span<const Sighting> gone,
                                 std::span<const PlayerState> players,
                                 tickwire::Meter& meter) const {
  int contenders = 0;
  int winners = 0;
  for (const auto& [id, player] : players) {
    if (player.land != pickup.land || !within(player.at, pickup.at, pickup_reach + position_error))
      continue;
    const auto last = std::ranges::find(last_players_, id, &PlayerState::id);
    if (last == last_players_.end() || last->player.warp != player.warp) continue;

    const bool wants = pickup.kind != Kind::heart || last->player.health < full_health;
    if (wants && player.health > 0 && within(player.at, pickup.at, pickup_reach - position_error))
      ++contenders;
    if (gained(last->player, player, pickup.kind)) ++winners;
  }
  if (winners == 0) return;

  // An enemy that just died may have dropped a pickup that was taken on the same tick, and so never
  // appeared in the world.
  const auto available = std::ranges::count_if(gone, [&](const Sighting& other) {
    return (other.entity.kind == pickup.kind || is_enemy(other.entity.kind)) &&
           within(other.entity.at, pickup.at, 2 * pickup_reach);
  });
  meter.count("pickups.taken", meter.now());
  if (contenders > 1) meter.count("pickups.contested", meter.now());
  if (winners > available) meter.count("pickups.doubled", meter.now());
}

}  // namespace bots
