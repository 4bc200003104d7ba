#include "net/prediction/shared_predictor.hpp"

#include <algorithm>
#include <utility>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// Further ahead, guesses of the other players' controls do more harm than the delay that they hide.
constexpr Duration horizon = 750ms;
// How long the prediction must stay within the horizon before it includes other bodies again.
constexpr Duration resume_delay = 1s;

bool same_bodies(const detail::BodyRows& one, const detail::BodyRows& other) {
  return std::ranges::equal(
      one, other, [](const auto& a, const auto& b) { return a.id == b.id && a.body == b.body; });
}

}  // namespace

void SharedPredictor::begin_tick(const Command& command, Time now) {
  if (stepper_.game.physics == nullptr) return;
  last_tick_ = now;
  last_made_ = command.number;
  if (TickRate{stepper_.game.tick_rate}.span(ticks_ahead()) > horizon) {
    resume_at_ = now + resume_delay;
  }
  if (!predicts_others()) timeline_.keep_local();

  while (!fading_.empty() && now - fading_.front().corrected_at >= easing_time) fading_.pop_front();
  for (Fading& old : fading_) old.timeline.step(command, stepper_);
  if (!fading_.empty()) stop_easing_touched_bodies(command);
}

// Otherwise a kick would show late, and the ball would turn round before it had reached the foot.
// A body is touched if this tick would move it differently without the local players.
void SharedPredictor::stop_easing_touched_bodies(const Command& command) {
  BodyTimeline with = timeline_;
  BodyTimeline without = timeline_;
  without.set_players({}, *stepper_.game.physics);
  with.step(command, stepper_);
  without.step(command, stepper_);

  for (const detail::BodyRow& untouched : without.current()) {
    const detail::BodyRow* const row = find_by_id(with.current(), untouched.id);
    if (row == nullptr || row->body == untouched.body) continue;
    for (Fading& old : fading_) old.timeline.remove(row->id);
  }
}

void SharedPredictor::predict(const Command& command, const LocalPlayers& players) {
  const detail::PhysicsInfo* const physics = stepper_.game.physics;
  if (physics == nullptr) return;

  timeline_.set_players(players, *physics);
  timeline_.step(command, stepper_);
  if (timeline_.current().empty()) return;

  ever_had_bodies_ = true;
  for (const auto& [id, words] : players) {
    if (!timeline_.is_local(id)) continue;
    physics->set_body(words, find_by_id(timeline_.current(), id)->body);
  }
  history_.push_back({command.number, timeline_.current()});
}

bool SharedPredictor::roll_back(BodySet set, CommandNumber last_processed) {
  last_processed_ = last_processed;
  ever_had_bodies_ = ever_had_bodies_ || !set.empty();
  // Until the server has applied a command, nothing ties its ticks to ours.
  if (!predicts_others() || last_processed == 0) set = {};
  if (set.empty() && timeline_.current().empty() && history_.empty()) return false;

  find_corrections(set, last_processed);
  replaced_ = std::exchange(timeline_, BodyTimeline{std::move(set)});
  history_.clear();
  if (!timeline_.current().empty()) history_.push_back({last_processed, timeline_.current()});
  return true;
}

void SharedPredictor::set_players(const LocalPlayers& players) {
  if (stepper_.game.physics != nullptr) timeline_.set_players(players, *stepper_.game.physics);
}

void SharedPredictor::ease_rollback(Time now) {
  std::optional<BodyTimeline> old = std::exchange(replaced_, std::nullopt);
  if (!old || same_bodies(old->current(), timeline_.current())) return;
  // A prediction that lasted less than a tick has barely begun to show. This bounds the queue.
  if (!fading_.empty() && fading_.back().corrected_at > last_tick_) return;
  fading_.push_back({std::move(*old), now});
}

void SharedPredictor::find_corrections(const BodySet& set, CommandNumber last_processed) {
  const auto predicted = std::ranges::find(history_, last_processed, &PredictedRows::command);
  if (predicted == history_.end()) return;

  for (const KnownBody& actual : set.bodies) {
    const detail::BodyRow* const row = find_by_id(predicted->after, actual.id);
    if (row != nullptr && stepper_.game.physics->is_correction(row->body, actual.body)) {
      corrected_.push_back(actual.id);
    }
  }
}

}  // namespace tickwire
