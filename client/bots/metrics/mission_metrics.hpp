// The keys mission.*: how the rounds end.
#pragma once

#include <optional>

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

class MissionGauge final : public Gauge {
 public:
  /// All of a run's bots share one, so that only the first to see a round end counts it.
  struct Record {
    int last_round = 0;
    int rounds_ended = 0;
  };

  MissionGauge(tickwire::Meter& meter, Record& record) : Gauge{meter}, record_{record} {}

  void at_frame(const Client& client) override;

 private:
  Record& record_;
  std::optional<int> round_underway_;
  bool alive_ = true;
};

}  // namespace bots
