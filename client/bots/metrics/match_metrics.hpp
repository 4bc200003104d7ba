// Report keys matches.*: counts the matches that were played to their end, and their length.
#pragma once

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

class MatchMetrics final : public BotMetrics {
 public:
  /// `last_counted` is shared by all the bots of a run, so that only the first bot to see a match
  /// end counts it.
  MatchMetrics(tickwire::Meter& meter, int& last_counted)
      : BotMetrics{meter}, last_counted_{last_counted} {}

  void on_frame(const Client& client) override;

 private:
  int& last_counted_;
  /// The number of the latest match in which this bot played.
  int played_ = 0;
};

}  // namespace bots
