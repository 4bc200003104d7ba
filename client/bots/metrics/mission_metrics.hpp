// Report keys mission.*: counts deaths, and rounds won and lost.
#pragma once

#include <optional>

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

class MissionMetrics final : public BotMetrics {
 public:
  /// Shared by all the bots of a run, so that only the first bot to see a round end counts it.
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
