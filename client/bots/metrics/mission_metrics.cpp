#include "client/bots/metrics/mission_metrics.hpp"

#include <utility>

namespace bots {

using namespace cubes;

void MissionMetrics::on_frame(const Client& client) {
  const Status status = client.status();
  if (status.phase == Phase::sandbox) return;

  const bool alive = client.confirmed_player().health > 0;
  if (std::exchange(alive_, alive) && !alive) count("mission.deaths");

  if (status.phase == Phase::underway) {
    running_round_ = status.round;
  } else if (running_round_ == status.round && status.round > rounds_.last_counted) {
    rounds_.last_counted = status.round;
    const bool first = ++rounds_.ended == 1;
    if (status.phase == Phase::lost) return count("mission.lost");

    count("mission.won");
    if (first) count("mission.won_at_first_try");
    meter_.sample("mission.seconds", status.round_seconds);
  }
}

}  // namespace bots
