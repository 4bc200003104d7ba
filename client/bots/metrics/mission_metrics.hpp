// The keys mission.*: how the rounds end.
#pragma once

#include <optional>

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

class MissionMetrics final : public BotMetrics {
 public:
  /// All of a run's bots share one, so that only the first to see a round end counts it.
  struct Rounds {
    int last_counted = 0;
    int ended = 0;
  };

  MissionMetrics(tickwire::Meter& meter, Rounds& rounds) : BotMetrics{meter}, rounds_{rounds} {}

  void on_frame(const Client& client) override;

 private:
  Rounds& rounds_;
  std::optional<int> running_round_;
  bool alive_ = true;
};

}  // namespace bots
