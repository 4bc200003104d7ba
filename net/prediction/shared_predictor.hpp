// Prediction and rollback of the shared bodies. A snapshot pairs its bodies with our last applied
// command, so the prediction restarts there and takes one step for each later command. Predictor
// drives it, since the local players' `move` runs before each step.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "net/prediction/body_timeline.hpp"

namespace tickwire {

class SharedPredictor {
 public:
  /// A prediction that a snapshot replaced. It keeps running while the view blends away from it.
  struct Fading {
    BodyTimeline timeline;
    Time corrected_at;
  };
  static constexpr Duration easing_time = std::chrono::milliseconds{150};

  SharedPredictor(const detail::GameInfo& game, detail::ClientHooks& hooks,
                  detail::Patches& patches)
      : stepper_{game, hooks, patches} {}

  void set_aids(Aids aids) { aids_ = aids; }

  /// Call once for each new command, before its first `predict`.
  void begin_tick(const Command& command, Time now);
  /// Takes one step, and updates the players.
  void predict(const Command& command, const LocalPlayers& players);

  /// Restarts from a snapshot. If it returns true, call `set_players` with the confirmed players,
  /// and `predict` for each pending command. Then call `ease_rollback`.
  bool roll_back(BodySet set, CommandNumber last_processed);
  void set_players(const LocalPlayers& players);
  void ease_rollback(Time now);

  /// Whether to ask the server for no bodies.
  [[nodiscard]] bool declines_bodies() const { return ever_had_bodies_ && !predicts_others(); }

  [[nodiscard]] const std::vector<EntityId>& corrected() const { return corrected_; }
  void forget_corrections() { corrected_.clear(); }

  [[nodiscard]] const BodyStepper& stepper() const { return stepper_; }
  [[nodiscard]] const Aids& aids() const { return aids_; }
  [[nodiscard]] const BodyTimeline& timeline() const { return timeline_; }
  /// Oldest first.
  [[nodiscard]] const std::deque<Fading>& fading() const { return fading_; }
  /// When the newest command was due, and how many commands the prediction is ahead.
  [[nodiscard]] Time last_tick() const { return last_tick_; }
  [[nodiscard]] Tick ticks_ahead() const { return last_made_ - last_processed_; }

 private:
  struct PredictedRows {
    CommandNumber command = 0;
    detail::BodyRows after;
  };

  [[nodiscard]] bool predicts_others() const {
    return aids_.prediction && aids_.shared_prediction && last_tick_ >= resume_at_;
  }
  void stop_easing_touched_bodies(const Command& command);
  void find_corrections(const BodySet& set, CommandNumber last_processed);

  BodyStepper stepper_;
  Aids aids_;
  BodyTimeline timeline_;
  /// Set between `roll_back` and `ease_rollback`.
  std::optional<BodyTimeline> replaced_;
  std::deque<Fading> fading_;
  std::vector<PredictedRows> history_;
  std::vector<EntityId> corrected_;

  CommandNumber last_made_ = 0;
  CommandNumber last_processed_ = 0;
  Time last_tick_ = Time::min();
  /// Other bodies are only interpolated until then, because the prediction ran too far ahead.
  Time resume_at_ = Time::min();
  bool ever_had_bodies_ = false;
};

}  // namespace tickwire
