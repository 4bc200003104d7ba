#include "net/server/shared_bodies.hpp"

#include <algorithm>
#include <stdexcept>

namespace tickwire {
namespace {

// For all players together, so that most ids stay free for players and entities.
constexpr std::size_t max_spawn_ids = 16'384;

}  // namespace

SharedBodies::SharedBodies(detail::ServerHooks& hooks, ReplicatedState& state)
    : hooks_{hooks}, state_{state}, physics_{state.game.physics} {
  if (physics_ != nullptr && max_bodies_in_snapshot(state.game) == 0) {
    throw std::logic_error{
        "the game's Player and Status leave no room for a shared Body in a snapshot; make one of "
        "the three smaller"};
  }
}

void SharedBodies::set(EntityId id, const detail::BodyWords& body) {
  state_.entities.require_reserved(id);
  if (!state_.entities.in_play(id)) {
    throw std::logic_error{"World::set_shared_body needs an entity that World::spawn made"};
  }
  put(id, body, state_.entities.words(id));
}

void SharedBodies::put(EntityId id, const detail::BodyWords& body, detail::Words entity) {
  objects_[id] = body;
  hooks_.draw_body(id, body, entity);
}

const detail::BodyWords* SharedBodies::find_object(EntityId id) const {
  const auto found = objects_.find(id);
  return found == objects_.end() ? nullptr : &found->second;
}

std::vector<EntityId> SharedBodies::spawn_ids(EntityId player) const {
  const auto found = players_.find(player);
  return found == players_.end() ? std::vector<EntityId>{} : found->second.spawn_ids;
}

void SharedBodies::step(const Sessions& sessions) {
  if (physics_ == nullptr) return;
  update_players(sessions);
  if (players_.empty() && objects_.empty()) return;

  detail::BodyRows rows;
  rows.reserve(objects_.size() + players_.size());
  for (const auto& [id, body] : objects_) rows.push_back({id, body});
  for (auto& [id, player] : players_) {
    choose_controls(player, *sessions.find(player.seat.client));
    rows.push_back({id, player.body, player.used});
  }
  std::ranges::inplace_merge(rows, rows.end() - std::ssize(players_), {}, &detail::BodyRow::id);

  const std::vector<detail::BodySpawn> spawns = hooks_.step_bodies(rows);

  for (auto object = objects_.begin(); object != objects_.end();) {
    if (const detail::BodyRow* const row = find_by_id(rows, object->first)) {
      (object++)->second = row->body;
    } else {
      state_.remove_entity(object->first);
      object = objects_.erase(object);
    }
  }
  for (const detail::BodyRow& row : rows) {
    if (row.controls) hooks_.set_player_body(row.id, row.body);
  }
  for (const detail::BodySpawn& each : spawns) spawn(each);
}

void SharedBodies::publish(const Sessions& sessions) {
  if (physics_ == nullptr) return;
  update_players(sessions);

  offered_.clear();
  for (const auto& [id, body] : objects_) {
    hooks_.draw_body(id, body, state_.entities.words(id));
    offered_.push_back({{id, body}, physics_->range(body)});
  }
  for (const auto& [id, player] : players_) {
    KnownBody known{id, player.body, {player.used}};
    for (const QueuedCommand& queued : sessions.find(player.seat.client)->commands.queued()) {
      if (known.controls.size() == max_known_controls) break;
      known.controls.push_back(controls_of(queued.command, player.seat));
    }
    offered_.push_back({std::move(known), physics_->range(player.body)});
  }
  std::ranges::inplace_merge(offered_, offered_.end() - std::ssize(players_), {}, &OfferedBody::id);
}

// The Player is the only lasting copy of a player's body, since the rules may change it.
void SharedBodies::update_players(const Sessions& sessions) {
  for (auto& [id, player] : players_) player.has_body = false;
  for (const auto& [seat, body] : hooks_.player_bodies()) {
    const auto [entry, is_new] = players_.try_emplace(seat.id);
    PlayerState& player = entry->second;
    if (is_new) player.last_known = player.used = controls_of({}, seat);
    player.seat = seat;
    player.body = body;
    player.has_body = true;
  }

  std::erase_if(players_, [&](const auto& entry) {
    const PlayerState& player = entry.second;
    if (player.has_body) return false;
    for (const EntityId id : player.spawn_ids) state_.entities.release(id);
    if (Session* const session = sessions.find(player.seat.client)) {
      session->commands.keep_steady(false);
    }
    return true;
  });

  for (auto& [id, player] : players_) {
    Session& session = *sessions.find(player.seat.client);
    session.commands.keep_steady(true);
    const std::size_t wanted =
        std::min<std::size_t>(physics_->predicted_spawns, max_spawn_ids / players_.size());
    while (!session.bot && player.spawn_ids.size() < wanted) {
      const std::optional<EntityId> reserved = state_.entities.reserve();
      if (!reserved) break;
      player.spawn_ids.push_back(*reserved);
    }
  }
}

void SharedBodies::choose_controls(PlayerState& player, const Session& session) const {
  std::optional<detail::ControlsWords> merged;
  if (session.bot) merged = controls_of(session.bot->command, player.seat);
  for (const QueuedCommand& processed : session.commands.processed()) {
    player.last_known = controls_of(processed.command, player.seat);
    merged = merged ? physics_->merge(*merged, player.last_known) : player.last_known;
  }

  if (merged) {
    player.ticks_guessed = 0;
    player.used = *merged;
  } else if (player.ticks_guessed < state_.game.tick_rate) {
    player.used = physics_->guess(player.last_known, ++player.ticks_guessed);
  } else {
    player.used = controls_of({}, player.seat);
  }
}

detail::ControlsWords SharedBodies::controls_of(const Command& command, Seat seat) const {
  return physics_->controls({command.inputs[seat.index].data(), state_.game.input_words});
}

void SharedBodies::spawn(const detail::BodySpawn& spawn) {
  const auto owner = players_.find(spawn.player);
  if (owner != players_.end() && !owner->second.spawn_ids.empty()) {
    std::vector<EntityId>& ids = owner->second.spawn_ids;
    put(ids.front(), spawn.body, {});
    ids.erase(ids.begin());
  } else if (const std::optional<EntityId> id = state_.entities.reserve()) {
    put(*id, spawn.body, {});
  }
}

}  // namespace tickwire
