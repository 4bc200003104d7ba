// Other entities at any recent moment, from the samples on either side of it.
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

  /// Ticks must rise. Gives how many entities differ from their sample before.
  int add(Tick tick, const Table& entities, const DeferredFlags& deferred);

  /// Frees what no moment from about this one on needs.
  void discard_before(double tick);

  /// Valid until the next call of any method.
  std::span<const detail::SamplePair> at(double tick);
  const InterpolationStats& stats(double tick);

  [[nodiscard]] const Table& newest() const;
  /// Whether the newest snapshot brought a sample of it.
  [[nodiscard]] bool is_fresh(EntityId id) const;

 private:
  struct Freshness {
    /// How many ticks before its frame the sample was taken. Only a deferred one has an age.
    std::int16_t age = 0;
    bool moved = false;
  };

  /// The newest sample of each entity, as of one snapshot.
  struct Frame {
    Tick tick = 0;
    Table samples;
    std::vector<Freshness> freshness;
    /// How many differ from the frame before. Empty if any was deferred.
    std::optional<int> moved;
  };

  struct Sample {
    Tick tick = 0;
    detail::Words words;
  };

  struct Bracket {
    EntityId id{};
    Sample from;
    /// No words if there is no later sample.
    Sample to;
    /// There is none because it is late, and the entity was on the move.
    bool stalled = false;
  };

  /// The last one that is no later, or else the first.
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
