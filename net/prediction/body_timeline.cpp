#include "net/prediction/body_timeline.hpp"

#include <algorithm>
#include <utility>

namespace tickwire {

using detail::BodyRow;

BodyTimeline::BodyTimeline(BodySet start) : start_{std::move(start)} {
  for (const auto& [id, body, controls] : start_.bodies) {
    current_.push_back({id, body, controls.empty() ? std::nullopt : std::optional{controls[0]}});
  }
}

void BodyTimeline::set_players(const LocalPlayers& players, const detail::PhysicsInfo& physics) {
  std::erase_if(current_, [this](const BodyRow& row) { return is_local(row.id); });
  for (int seat = 0; seat < max_seats; ++seat) {
    const auto& [id, words] = players[seat];
    const std::optional<detail::BodyWords> body =
        words.empty() ? std::nullopt : physics.body_of(words);
    local_[seat] = body ? id : EntityId{};
    if (body) put({id, *body, detail::ControlsWords{}});
  }
}

void BodyTimeline::keep_local() {
  start_ = {};
  std::erase_if(current_, [this](const BodyRow& row) { return !is_local(row.id); });
}

void BodyTimeline::keep_only(EntityId id) {
  local_ = {};
  std::erase_if(current_, [id](const BodyRow& row) { return row.id != id; });
}

void BodyTimeline::remove(EntityId id) {
  std::erase_if(current_, [id](const BodyRow& row) { return row.id == id; });
}

void BodyTimeline::step(const Command& command, const BodyStepper& stepper) {
  previous_ = current_;
  if (current_.empty()) return;
  const detail::PhysicsInfo& physics = *stepper.game.physics;

  ++steps_;
  for (BodyRow& row : current_) {
    if (const int seat = seat_of(row.id); seat < max_seats) {
      row.controls = physics.controls({command.inputs[seat].data(), stepper.game.input_words});
    } else if (const KnownBody* const sent = find_by_id(start_.bodies, row.id);
               sent != nullptr && !sent->controls.empty()) {
      const auto& known = sent->controls;
      const int unknown_ticks = steps_ + 1 - static_cast<int>(known.size());
      row.controls = unknown_ticks > 0 ? physics.guess(known.back(), unknown_ticks) : known[steps_];
    }
  }

  for (const auto& [player, body] : stepper.hooks.step_bodies(current_, stepper.patches)) {
    const int seat = seat_of(player);
    if (seat == max_seats || start_.spawn_ids[seat].empty()) continue;
    std::vector<EntityId>& ids = start_.spawn_ids[seat];
    if (find_by_id(current_, ids.front()) == nullptr) put({ids.front(), body});
    ids.erase(ids.begin());
  }
}

std::optional<detail::PredictionLayer> BodyTimeline::layer(EntityId id) const {
  const BodyRow* const now = find_by_id(current_, id);
  if (now == nullptr) return std::nullopt;
  const BodyRow* const before = find_by_id(previous_, id);
  return detail::PredictionLayer{.previous = (before != nullptr ? before : now)->body,
                                 .current = now->body};
}

// Returns `max_seats` for an id that is not a local player's.
int BodyTimeline::seat_of(EntityId id) const {
  if (id == EntityId{}) return max_seats;
  return static_cast<int>(std::ranges::find(local_, id) - local_.begin());
}

void BodyTimeline::put(const BodyRow& row) {
  if (BodyRow* const existing = find_by_id(current_, row.id)) {
    *existing = row;
  } else {
    current_.insert(std::ranges::lower_bound(current_, row.id, {}, &BodyRow::id), row);
  }
}

}  // namespace tickwire
