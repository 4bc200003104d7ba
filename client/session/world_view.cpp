#include "client/session/world_view.hpp"

#include <algorithm>
#include <utility>

#include "world/shared/aim.hpp"
#include "world/shared/landmarks.hpp"
#include "world/shared/match.hpp"

namespace client {
namespace {

constexpr float editing_seconds = 1;

void update_terrain(WorldView& view, const cubes::Level& level, const cubes::Entity& centre,
                    float now) {
  constexpr int radius = cubes::Cubes::view_range / cubes::tile_side + chunk_side;
  const cubes::Tile at = cubes::tile_at(centre.at);
  const tickwire::PatchKey from = cubes::patch_key(centre.land, {at.x - radius, at.z - radius});
  const tickwire::PatchKey to = cubes::patch_key(centre.land, {at.x + radius, at.z + radius});

  for (tickwire::PatchKey key = from; key.y <= to.y; ++key.y) {
    for (key.x = from.x; key.x <= to.x; ++key.x) {
      const auto patch = level.patch(key);
      if (!patch) continue;
      for (const auto& edit : view.terrain_cache.update(view.map, key, *patch)) {
        view.effects.add_dust(edit.land, edit.at, now);
        view.edits.push_back(edit);
      }
    }
  }
}

// Whether a shot aimed straight at `other` would hit, ignoring any entities in between.
bool has_line_of_fire(const cubes::Sighting& other, const SeatView& seat,
                      const cubes::Ground& ground, cubes::Mode mode) {
  cubes::Sighting shooter{seat.id, seat.body};
  shooter.entity.facing = cubes::bearing(seat.body.at, other.entity.at);
  return cubes::within(seat.body.at, other.entity.at, cubes::shot_range + cubes::tile_side) &&
         cubes::trace_shot(ground, shooter, {&other, 1}, mode).victim;
}

// The direction in which the player would dig. It can differ from `facing`, which briefly keeps the
// direction of the last attack, while digging follows the movement keys.
cubes::Angle edit_aim(InputLatch latch, const SeatView& seat) {
  latch.set(InputAction::dig, true);
  return latch.take_input(seat.player.facing).aim;
}

void find_targets(SeatView& seat, const WorldView& view, const cubes::Level& level,
                  const InputLatch& latch) {
  if (seat.body.health == 0) return;

  const cubes::Ground ground{level, seat.body.land};
  const cubes::Mode mode = view.status.mode();
  for (const cubes::Sighting& other : view.entities) {
    // The other local player can be hit in sandbox mode, but aim assist selects them only in a
    // match.
    const bool spared = view.status.has_match() ? other.id == seat.id : view.is_local(other.id);
    const bool is_candidate = !spared && other.entity.land == seat.body.land &&
                              cubes::is_target(other.entity, mode, seat.body.team);
    if (is_candidate && has_line_of_fire(other, seat, ground, mode)) {
      seat.attackable.push_back(other);
    }
  }
  seat.targets = pick_targets(seat.body, latch.aim.camera, seat.attackable);
  seat.edit_target = cubes::edit_target(ground, seat.player.at, edit_aim(latch, seat));
}

}  // namespace

void WorldView::refresh(Connection::Shared& shared, float now) {
  edits.clear();
  refreshed_at = now;
  if (std::exchange(shared.roster_changed, false)) {
    ranking = shared.roster.ranking();
    if (status.has_match()) kill_feed.observe(roster, shared.roster, now);
    roster = shared.roster;
  }
  for (const cubes::Line& line : std::exchange(shared.lines, {})) chat.add(line, now);
  if (!shared.client) return;

  GameClient& client = *shared.client;
  state = client.state();
  if (state == tickwire::ClientState::ended || client.seats() == 0) return;
  if (const auto refusal = client.take_partner_refusal()) {
    chat.add(
        {.channel = cubes::ChatChannel::notice, .text = "Cannot add a second player: " + *refusal},
        now);
  }

  const cubes::Level& level = client.level();
  stats = client.stats();
  map = level.map();
  status = client.status();
  entities = client.entities();

  seats.clear();
  for (int i = 0; i < client.seats(); ++i) {
    seats.push_back({client.id(i), client.player(i), client.body(i),
                     cubes::Cubes::body(client.confirmed_player(i))});
    entities.push_back({seats.back().id, seats.back().body});
    update_terrain(*this, level, seats.back().body, now);
  }
  for (std::size_t i = 0; i < seats.size(); ++i) {
    find_targets(seats[i], *this, level, shared.latches.at(i));
    if (seats[i].player.edit_wait > 0) editing_until.at(i) = now + editing_seconds;
    seats[i].editing = now < editing_until.at(i);
  }

  effects.observe(entities, now, [&](const cubes::Sighting& shooter) {
    return cubes::trace_shot({level, shooter.entity.land}, shooter, entities, status.mode());
  });
}

std::string WorldView::name_of(cubes::EntityId id) const {
  const cubes::Roster::Entry* entry = roster.find(id);
  return entry == nullptr ? "" : entry->name;
}

std::optional<cubes::Point> WorldView::goal_of(const SeatView& seat) const {
  return status.has_match() ? cubes::match_goal(map, status.match, seat.player)
                            : cubes::goal(map, status, seat.body.land);
}

bool WorldView::is_local(cubes::EntityId id) const {
  return std::ranges::find(seats, id, &SeatView::id) != seats.end();
}

}  // namespace client
