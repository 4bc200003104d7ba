#include "client/bots/metrics/match_metrics.hpp"

namespace bots {

void MatchMetrics::on_frame(const Client& client) {
  const cubes::MatchStatus match = client.status().match;
  if (match.underway()) played_ = match.number;

  const bool finished = match.phase == cubes::MatchPhase::results && match.number == played_;
  if (!finished || match.number <= last_counted_) return;
  last_counted_ = match.number;
  count("matches.finished");
  meter_.sample("matches.seconds", match.seconds_played);
}

}  // namespace bots
