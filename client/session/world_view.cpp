#include "client/session/world_view.hpp"

#include <algorithm>
#include <utility>

#include "client/scene/entity_models.hpp"
#include "client/session/playback.hpp"
#include "world/shared/aim.hpp"
#include "world/shared/details.hpp"
#include "world/shared/landmarks.hpp"
#include "world/shared/match.hpp"

namespace client {
namespace {

constexpr float editing_seconds = 1;
/// How long a server may take to send what is around a new viewpoint.
constexpr float catch_up_seconds = 1;
constexpr int view_radius = cubes::Cubes::view_range / cubes::tile_side + chunk_side;

void update_terrain(WorldView& view, const cubes::Level& level, const cubes::Entity& centre,
                    int radius) {
  const float now = view.refreshed_at;
  const auto key_at = [&](int offset) {
    const cubes::Tile at = cubes::tile_at(centre.at);
    const int last = view.map.size - 1;
    return cubes::patch_key(
        centre.land, {std::clamp(at.x + offset, 0, last), std::clamp(at.z + offset, 0, last)});
  };
  const tickwire::PatchKey from = key_at(-radius);
  const tickwire::PatchKey to = key_at(radius);

  for (tickwire::PatchKey key = from; key.y <= to.y; ++key.y) {
    for (key.x = from.x; key.x <= to.x; ++key.x) {
      const auto patch = level.patch(key);
      if (!patch) continue;
      for (const auto& edit : view.terrain_cache.update(view.map, key, *patch)) {
        if (now <= view.catching_up_until) break;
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
  if (seat.body.health == 0 || seat.body.land == cubes::Land::pitch) return;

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

void set_roster(WorldView& view, const cubes::Roster& roster) {
  view.ranking = roster.ranking();
  if (view.status.has_match()) view.kill_feed.observe(view.roster, roster, view.refreshed_at);
  view.roster = roster;
}

void set_status(WorldView& view, const cubes::Status& status) {
  const bool had_goal = std::exchange(view.status, status).match.scoring_team != cubes::Team::none;
  view.goal_scored = !had_goal && status.match.scoring_team != cubes::Team::none &&
                     view.refreshed_at > view.catching_up_until;
}

std::optional<cubes::Point> confirmed_ball(const WorldView& view, const GameClient& client) {
  const auto ball = cubes::pitch::find_ball(view.entities);
  const auto body = ball ? client.confirmed_body(ball->id) : std::nullopt;
  if (!body) return std::nullopt;
  cubes::Entity entity;
  cubes::BallPhysics::draw(*body, entity);
  return entity.centre();
}

void observe_effects(WorldView& view, const cubes::Level& level) {
  if (const auto ball = view.goal_scored ? cubes::pitch::find_ball(view.entities) : std::nullopt) {
    const Colour colour = player_colour(cubes::team_colour(view.status.match.scoring_team));
    view.effects.add_confetti(ball->entity, colour, view.refreshed_at);
  }

  const auto trace = [&](const cubes::Sighting& shooter) {
    return cubes::trace_shot({level, shooter.entity.land}, shooter, view.entities,
                             view.status.mode());
  };
  view.effects.observe(view.entities, view.refreshed_at, trace,
                       view.refreshed_at <= view.catching_up_until);
}

void refresh_spectator(WorldView& view, GameClient& client, float catch_up_time) {
  const cubes::Level& level = client.level();
  view.map = level.map();
  set_status(view, client.status());
  if (cubes::Roster roster = view.roster; cubes::update_roster(roster, client)) {
    set_roster(view, roster);
  }

  view.viewpoint.direct(client, view.roster);
  if (view.viewpoint.take_jump()) view.catching_up_until = view.refreshed_at + catch_up_time;
  view.entities = client.entities();
  view.seats = {view.viewpoint.seat(view.entities, view.terrain())};
  update_terrain(view, level, view.seats[0].body, view_radius);
  observe_effects(view, level);
}

}  // namespace

void WorldView::refresh(Playback& playback, bool whole_land) {
  edits.clear();
  refreshed_at = std::chrono::duration<float>{playback.position()}.count();
  time_jumped = playback.take_jump();
  if (time_jumped) {
    catching_up_until = refreshed_at;
    roster = {};
    ranking.clear();
    kill_feed = {};
    chat = {};
    effects = {};
  }

  GameClient& client = playback.client();
  state = client.state();
  while (const auto message = client.receive()) {
    for (const cubes::Line& line : message->lines) chat.add(line, refreshed_at);
  }
  refresh_spectator(*this, client, 0);
  if (whole_land) update_terrain(*this, client.level(), seats[0].body, map.size);
}

void WorldView::refresh(Connection::Shared& shared, float now) {
  edits.clear();
  goal_scored = false;
  refreshed_at = now;
  if (std::exchange(shared.roster_changed, false)) set_roster(*this, shared.roster);
  for (const cubes::Line& line : std::exchange(shared.lines, {})) chat.add(line, now);
  if (!shared.client) return;

  GameClient& client = *shared.client;
  state = client.state();
  if (state == tickwire::ClientState::ended) return;
  stats = client.stats();
  if (client.spectating() && (spectating() || state == tickwire::ClientState::playing)) {
    return refresh_spectator(*this, client, catch_up_seconds);
  }
  if (client.seats() == 0) return;
  if (const auto refusal = client.take_partner_refusal()) {
    chat.add(
        {.channel = cubes::ChatChannel::notice, .text = "Cannot add a second player: " + *refusal},
        now);
  }

  const cubes::Level& level = client.level();
  map = level.map();
  set_status(*this, client.status());
  entities = client.entities();
  server_ball = confirmed_ball(*this, client);

  seats.clear();
  for (int i = 0; i < client.seats(); ++i) {
    seats.push_back({client.id(i), client.player(i), client.body(i),
                     cubes::Cubes::body(client.confirmed_player(i))});
    entities.push_back({seats.back().id, seats.back().body});
    update_terrain(*this, level, seats.back().body, view_radius);
  }
  for (std::size_t i = 0; i < seats.size(); ++i) {
    find_targets(seats[i], *this, level, shared.latches.at(i));
    if (seats[i].player.edit_wait > 0) editing_until.at(i) = now + editing_seconds;
    seats[i].editing = now < editing_until.at(i);
  }

  observe_effects(*this, level);
}

std::string WorldView::name_of(cubes::EntityId id) const {
  const cubes::Roster::Entry* entry = roster.find(id);
  return entry == nullptr ? "" : entry->name;
}

std::optional<cubes::Point> WorldView::goal_of(const SeatView& seat) const {
  if (!status.has_match()) return cubes::goal(map, status, seat.body.land);
  return spectating() ? std::nullopt : cubes::match_goal(map, status.match, seat.player);
}

bool WorldView::is_local(cubes::EntityId id) const {
  return !spectating() && is_in_focus(id);
}

bool WorldView::is_in_focus(cubes::EntityId id) const {
  return std::ranges::find(seats, id, &SeatView::id) != seats.end();
}

}  // namespace client
