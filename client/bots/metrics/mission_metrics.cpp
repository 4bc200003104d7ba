#include "client/bots/metrics/mission_metrics.hpp"

#include <utility>

namespace bots {

using namespace cubes;

void MissionGauge::at_frame(const Client& client) {
  const Status status = client.status();
  if (status.phase == Phase::sandbox) return;

  const bool alive = client.confirmed_player().health > 0;
  if (std::exchange(alive_, alive) && !alive) count("mission.deaths");

  if (status.phase == Phase::underway) {
    round_underway_ = status.round;
  } else if (round_underway_ == status.round && status.round > record_.last_round) {
    record_.last_round = status.round;
    const bool first = ++record_.rounds_ended == 1;
    if (status.phase == Phase::lost) return count("mission.lost");

    count("mission.won");
    if (first) count("mission.won_at_first_try");
    meter_.sample("mission.seconds", status.round_seconds);
  }
}

}  // namespace bots
