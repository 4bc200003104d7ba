#include "net/prediction/interpolator.hpp"

#include <algorithm>

#include "net/replication/drawn_samples.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// How much history is kept to extrapolate from.
constexpr Duration extrapolation_history = 200ms;
constexpr std::size_t max_frames = 256;

Fraction progress(double tick, Tick from, Tick to) {
  const double share = (tick - static_cast<double>(from)) / static_cast<double>(to - from);
  return {static_cast<std::int32_t>(std::max(share, 0.0) * Fraction::whole)};
}

bool differ(detail::Words a, detail::Words b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) return true;
  }
  return false;
}

}  // namespace

int Interpolator::add(Tick tick, const Table& entities, const DeferredFlags& deferred) {
  static const Frame none;
  if (frames_.size() == max_frames) frames_.pop_front();
  const Frame& before = frames_.empty() ? none : frames_.back();
  Frame& frame = frames_.push_back();
  frame.tick = tick;
  frame.freshness.resize(entities.size());
  int moved = 0;

  // Fast path: most snapshots defer nothing, and have the same entities as the previous one.
  if (deferred.empty() && entities.ids == before.samples.ids) {
    frame.samples = entities;
    const std::span freshness = frame.freshness;
    for (std::size_t row = 0; row < freshness.size(); ++row) {
      freshness[row] = {.moved = differ(entities.row(row), before.samples.row(row))};
      moved += freshness[row].moved ? 1 : 0;
    }
    frame.moved = moved;
    return moved;
  }

  frame.samples.reshape(entities.size(), entities.width);
  std::size_t kept = 0;
  std::size_t old_row = 0;
  for (std::size_t row = 0; row < entities.size(); ++row) {
    const EntityId id = entities.ids[row];
    const bool known = before.samples.seek(id, old_row);

    if (deferred.empty() || deferred[row] == 0) {
      const bool differs = known && differ(entities.row(row), before.samples.row(old_row));
      frame.samples.set(kept, id, entities.row(row));
      frame.freshness[kept++] = {.moved = differs};
      moved += differs ? 1 : 0;
    } else if (known) {
      const Freshness old = before.freshness[old_row];
      const Tick age = std::min<Tick>(old.age + tick - before.tick, INT16_MAX);
      frame.samples.set(kept, id, before.samples.row(old_row));
      frame.freshness[kept++] = {static_cast<std::int16_t>(age), old.moved};
    }
  }
  frame.samples.reshape(kept, entities.width);
  frame.freshness.resize(kept);
  frame.moved = deferred.empty() ? std::optional{moved} : std::nullopt;
  return moved;
}

void Interpolator::discard_before(double tick) {
  const double oldest = tick - rate_.ticks(extrapolation_history);
  while (frames_.size() > 2) {
    // Extrapolation needs only two frames, provided that neither deferred an entity.
    const bool superseded =
        static_cast<double>(frames_[2].tick) <= tick && frames_[1].moved && frames_[2].moved;
    if (!superseded && static_cast<double>(frames_[1].tick) > oldest) break;
    frames_.pop_front();
  }
}

std::size_t Interpolator::frame_at(double tick) const {
  std::size_t frame = frames_.size() - 1;
  while (frame > 0 && static_cast<double>(frames_[frame].tick) > tick) --frame;
  return frame;
}

template <typename Visit>
void Interpolator::visit_brackets(double tick, Visit visit) {
  if (frames_.empty()) return;
  const std::size_t first = frame_at(tick);
  const Frame& frame = frames_[first];
  cursors_.assign(frames_.size(), 0);

  for (std::size_t row = 0; row < frame.samples.size(); ++row) {
    Bracket bracket{.id = frame.samples.ids[row],
                    .from = {frame.tick - frame.freshness[row].age, frame.samples.row(row)},
                    .stalled = frame.freshness[row].moved};

    for (std::size_t index = first + 1; index < frames_.size(); ++index) {
      const Frame& later = frames_[index];
      const bool present = later.samples.seek(bracket.id, cursors_[index]);
      if (present && later.freshness[cursors_[index]].age != 0) continue;
      if (present) bracket.to = {later.tick, later.samples.row(cursors_[index])};
      bracket.stalled = false;
      break;
    }
    visit(bracket);
  }
}

std::span<const detail::SamplePair> Interpolator::at(double tick) {
  pairs_.clear();
  visit_brackets(tick, [&](const Bracket& bracket) {
    if (!bracket.to.words.empty()) {
      pairs_.push_back({bracket.id, bracket.from.words, bracket.to.words,
                        progress(tick, bracket.from.tick, bracket.to.tick)});
    } else if (bracket.stalled) {
      pairs_.push_back(extrapolate(bracket, tick));
    } else {
      pairs_.push_back({bracket.id, bracket.from.words, bracket.from.words, {}});
    }
  });
  return pairs_;
}

const InterpolationStats& Interpolator::stats(double tick) {
  stats_.shown_tick = tick;
  stats_.blending = 0;
  stats_.stalled_at.clear();
  if (frames_.empty()) return stats_;

  // If the next frame deferred nothing, no entity is stalled and `add` has counted the moving ones.
  const std::size_t next = frame_at(tick) + 1;
  if (next < frames_.size() && frames_[next].moved) {
    stats_.blending = *frames_[next].moved;
    return stats_;
  }
  visit_brackets(tick, [&](const Bracket& bracket) {
    if (bracket.stalled) stats_.stalled_at.push_back(bracket.from.tick);
    if (!bracket.to.words.empty() && differ(bracket.from.words, bracket.to.words))
      ++stats_.blending;
  });
  return stats_;
}

const Table& Interpolator::newest() const {
  static const Table none;
  return frames_.empty() ? none : frames_.back().samples;
}

bool Interpolator::is_fresh(EntityId id) const {
  const std::optional<std::size_t> row = newest().find(id);
  return row && frames_.back().freshness[*row].age == 0;
}

detail::SamplePair Interpolator::extrapolate(const Bracket& stalled, double tick) const {
  const Sample& last = stalled.from;
  for (std::size_t index = frames_.size(); index-- > 0;) {
    const Frame& earlier = frames_[index];
    if (earlier.tick >= last.tick) continue;
    const std::optional<std::size_t> row = earlier.samples.find(stalled.id);
    if (!row) break;

    const double limit = static_cast<double>(last.tick) + rate_.ticks(extrapolation_limit);
    const Tick sampled = earlier.tick - earlier.freshness[*row].age;
    return {stalled.id, earlier.samples.row(*row), last.words,
            progress(std::min(tick, limit), sampled, last.tick)};
  }
  return {stalled.id, last.words, last.words, {}};
}

}  // namespace tickwire
