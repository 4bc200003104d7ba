// Decides how each shared body is drawn. A predicted body is ahead of the interpolated entities, so
// one that enters or leaves the predicted set blends from one timeline to the other.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "net/platform/platform.hpp"
#include "net/prediction/interpolator.hpp"
#include "net/prediction/shared_predictor.hpp"

namespace tickwire {

class BodyView final : public detail::PredictedBodies {
 public:
  BodyView(Platform& clock, const SharedPredictor& predictor, Interpolator& interpolator)
      : clock_{clock}, predictor_{predictor}, interpolator_{interpolator} {}

  /// Call `remember` before each of the predictor's ticks and rollbacks, and one of the next two
  /// after it. `shown_tick` is the interpolated view's.
  void remember();
  void advance(const Command& command, double shown_tick);
  void on_snapshot(Tick tick, double shown_tick);

  [[nodiscard]] detail::Words predicted(EntityId id) const override;
  [[nodiscard]] detail::Words confirmed(EntityId id) const override;
  [[nodiscard]] std::span<const EntityId> corrected() const override {
    return predictor_.corrected();
  }
  std::span<const detail::ShownBody> shown() override;
  std::span<const detail::PredictionLayer> player_layers(EntityId id) override;

 private:
  struct Entry {
    /// From 0 for the interpolated entity to 1 for the predicted body, on the last two ticks.
    double previous_weight = 0;
    double weight = 0;
    /// The body has left the set. It goes on alone in this timeline while it blends out.
    std::optional<BodyTimeline> leaving{};
    /// Counts up once `leaving` has removed the body. The server's removal is then still on its
    /// way.
    int ticks_since_removal = 0;
    /// The body was removed or hidden, so its interpolated entity must not be drawn either.
    bool gone = false;
  };

  void update_entries(double shown_tick);
  /// Returns false if the entry is no longer needed.
  bool update_unpredicted(EntityId id, Entry& entry, bool interpolated);
  void append_layers(EntityId id, const BodyTimeline& newest);
  [[nodiscard]] Fraction progress() const;

  Platform& clock_;
  const SharedPredictor& predictor_;
  Interpolator& interpolator_;

  std::map<EntityId, Entry> entries_;
  /// The predictor's timeline before its latest tick or rollback.
  BodyTimeline remembered_;
  Tick newest_tick_ = 0;
  std::vector<detail::PredictionLayer> layers_;
  std::vector<detail::ShownBody> shown_;
};

}  // namespace tickwire
