// Entity interpolation: buffers recent snapshots, and finds the two samples of each entity to blend
// for a given time. Extrapolates briefly when the later sample has not arrived.
#pragma once

#include <optional>
#include <vector>

#include "net/base/inspection.hpp"
#include "net/base/pooled_queue.hpp"
#include "net/wire/table.hpp"

namespace tickwire {

class Interpolator {
 public:
  explicit Interpolator(TickRate rate) : rate_{rate} {}

  /// Ticks must increase. Returns how many entities changed since their previous sample.
  int add(Tick tick, const Table& entities, const DeferredFlags& deferred);

  /// Frees the snapshots that are not needed to show times from about `tick` on.
  void discard_before(double tick);

  /// Both results are valid until the next call of any method.
  std::span<const detail::SamplePair> at(double tick);
  const InterpolationStats& stats(double tick);

  [[nodiscard]] const Table& newest() const;
  /// Whether the newest snapshot carried a sample of the entity.
  [[nodiscard]] bool is_fresh(EntityId id) const;

 private:
  struct Freshness {
    /// How many ticks older than its frame the sample is. Zero unless the entity was deferred.
    std::int16_t age = 0;
    bool moved = false;
  };

  /// The newest sample of each entity, as of one snapshot.
  struct Frame {
    Tick tick = 0;
    Table samples;
    std::vector<Freshness> freshness;
    /// How many entities changed since the previous frame. Empty if any entity was deferred.
    std::optional<int> moved;
  };

  struct Sample {
    Tick tick = 0;
    detail::Words words;
  };

  /// One entity's samples before and after a given time.
  struct Bracket {
    EntityId id{};
    Sample from;
    /// `to.words` is empty if there is no later sample.
    Sample to;
    /// The entity was moving, and its next sample has not arrived yet.
    bool stalled = false;
  };

  /// The index of the last frame at or before `tick`, or 0 if every frame is later.
  [[nodiscard]] std::size_t frame_at(double tick) const;
  template <typename Visit>
  void visit_brackets(double tick, Visit visit);
  [[nodiscard]] detail::SamplePair extrapolate(const Bracket& stalled, double tick) const;

  TickRate rate_;
  PooledQueue<Frame> frames_;
  std::vector<std::size_t> cursors_;
  std::vector<detail::SamplePair> pairs_;
  InterpolationStats stats_;
};

}  // namespace tickwire
