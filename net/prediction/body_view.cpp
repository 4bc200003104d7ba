#include "net/prediction/body_view.hpp"

#include <algorithm>

#include "net/prediction/easing.hpp"

namespace tickwire {

void BodyView::remember() {
  if (!entries_.empty()) remembered_ = predictor_.timeline();
}

void BodyView::advance(const Command& command, double shown_tick) {
  if (entries_.empty() && predictor_.timeline().current().empty()) return;
  update_entries(shown_tick);

  const TickRate rate{predictor_.stepper().game.tick_rate};
  const double gap = static_cast<double>(newest_tick_ + predictor_.ticks_ahead()) - shown_tick;
  const double change = 1 / blend_ticks(gap, rate);
  const std::span<const detail::SamplePair> interpolated = interpolator_.at(shown_tick);

  for (auto& [id, entry] : entries_) {
    entry.previous_weight = entry.weight;
    if (!entry.leaving) {
      entry.weight = std::min(entry.weight + change, 1.0);
      continue;
    }
    entry.leaving->step(command, predictor_.stepper());
    if (entry.leaving->current().empty()) {
      ++entry.ticks_since_removal;
    } else if (find_by_id(interpolated, id) != nullptr) {
      entry.weight = std::max(entry.weight - change, 0.0);
    }
  }
}

void BodyView::on_snapshot(Tick tick, double shown_tick) {
  newest_tick_ = tick;
  if (!entries_.empty() || !predictor_.timeline().current().empty()) update_entries(shown_tick);
}

void BodyView::update_entries(double shown_tick) {
  const BodyTimeline& timeline = predictor_.timeline();
  const std::span<const detail::SamplePair> interpolated = interpolator_.at(shown_tick);

  for (const detail::BodyRow& row : timeline.current()) {
    if (timeline.is_local(row.id)) continue;
    const double first_weight = find_by_id(interpolated, row.id) != nullptr ? 0 : 1;
    Entry& entry = entries_.try_emplace(row.id, Entry{first_weight, first_weight}).first->second;
    entry = {entry.previous_weight, entry.weight};
  }
  // The prediction can remove a body within the replay of the first snapshot that has it.
  for (const KnownBody& known : timeline.start().bodies) {
    entries_.try_emplace(known.id, Entry{.gone = true});
  }

  for (auto each = entries_.begin(); each != entries_.end();) {
    auto& [id, entry] = *each;
    const bool keep = find_by_id(timeline.current(), id) != nullptr ||
                      update_unpredicted(id, entry, find_by_id(interpolated, id) != nullptr);
    each = keep ? std::next(each) : entries_.erase(each);
  }
}

bool BodyView::update_unpredicted(EntityId id, Entry& entry, bool interpolated) {
  const bool predicted_removal = find_by_id(predictor_.timeline().start().bodies, id) != nullptr;
  if (predicted_removal || !interpolator_.newest().find(id)) {
    entry.gone = true;
    entry.leaving.reset();
    return predicted_removal || interpolated;
  }
  if (entry.gone) return false;

  if (!entry.leaving) {
    entry.leaving = remembered_;
    entry.leaving->keep_only(id);
  }
  if (entry.ticks_since_removal == 0) return entry.previous_weight > 0;
  return entry.ticks_since_removal < predictor_.stepper().game.tick_rate;
}

detail::Words BodyView::predicted(EntityId id) const {
  const detail::BodyRow* const row = find_by_id(predictor_.timeline().current(), id);
  return row != nullptr ? row->body : detail::Words{};
}

detail::Words BodyView::confirmed(EntityId id) const {
  const KnownBody* const known = find_by_id(predictor_.timeline().start().bodies, id);
  return known != nullptr ? known->body : detail::Words{};
}

std::span<const detail::ShownBody> BodyView::shown() {
  shown_.clear();
  layers_.clear();
  // The results point into `layers_`, so it must not grow.
  layers_.reserve(entries_.size() * (predictor_.fading().size() + 1));

  for (const auto& [id, entry] : entries_) {
    const std::size_t first = layers_.size();
    if (!entry.gone) append_layers(id, entry.leaving ? *entry.leaving : predictor_.timeline());

    const double weight = progress().mix(entry.previous_weight, entry.weight);
    const Table& newest = interpolator_.newest();
    const std::optional<std::size_t> row = newest.find(id);
    shown_.push_back({id,
                      std::span{layers_}.subspan(first),
                      {static_cast<std::int32_t>(weight * Fraction::whole)},
                      row ? newest.row(*row) : detail::Words{}});
  }
  return shown_;
}

std::span<const detail::PredictionLayer> BodyView::player_layers(EntityId id) {
  layers_.clear();
  if (predictor_.aids().prediction) append_layers(id, predictor_.timeline());
  return layers_;
}

void BodyView::append_layers(EntityId id, const BodyTimeline& newest) {
  const std::optional<detail::PredictionLayer> last = newest.layer(id);
  if (!last) return;

  const Time now = clock_.now();
  const Fraction between_ticks = progress();
  Fraction weight{Fraction::whole};
  for (const auto& [timeline, corrected_at] : predictor_.fading()) {
    const std::optional<detail::PredictionLayer> old = timeline.layer(id);
    if (!old) continue;
    layers_.push_back({old->previous, old->current, between_ticks, weight});
    weight = smoothstep(fraction_of(now - corrected_at, SharedPredictor::easing_time));
  }
  layers_.push_back({last->previous, last->current, between_ticks, weight});
}

Fraction BodyView::progress() const {
  const Duration tick = TickRate{predictor_.stepper().game.tick_rate}.span(1);
  return fraction_of(clock_.now() - std::max(predictor_.last_tick(), clock_.now() - tick), tick);
}

}  // namespace tickwire
