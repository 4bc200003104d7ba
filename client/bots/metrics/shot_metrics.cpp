#include "client/bots/metrics/shot_metrics.hpp"

#include <utility>

#include "world/shared/aim.hpp"

namespace bots {

using namespace cubes;

void ShotMetrics::before_move(const Client& client, const Player& self, const Input& input) {
  if (!input.shoot) return;
  shots_before_ = self.shots;
  view_ = client.entities();
}

void ShotMetrics::after_move(const Client& client) {
  const std::optional<std::uint8_t> before = std::exchange(shots_before_, std::nullopt);
  if (!before) return;
  const Player self = client.player();
  if (self.shots == *before) return;
  count("shots.fired");

  // A shot number is reused if the server skipped the command that first had it. The earlier shot
  // then counts as a miss.
  std::erase_if(pending_, [&](const TrackedShot& shot) {
    if (shot.shooter.shots == self.shots) meter_.count("shots.aimed", shot.when);
    return shot.shooter.shots == self.shots;
  });

  const Ground ground{client.level(), self.land};
  if (trace_shot(ground, {client.id(), Cubes::body(self)}, view_, client.status().mode()).victim) {
    pending_.push_back({self, now()});
  }
}

void ShotMetrics::after_update(const Client& client) {
  if (pending_.empty()) return;

  const Player confirmed = client.confirmed_player();
  const ShotResults verdicts = client.status().shots[0];
  std::erase_if(pending_,
                [&](const TrackedShot& shot) { return try_count(shot, confirmed, verdicts); });
}

bool ShotMetrics::try_count(const TrackedShot& shot, const Player& confirmed,
                            const ShotResults& verdicts) {
  const ShotResult verdict = verdicts.of(shot.shooter.shots);
  // A shot is void whether it hit or missed, so that voiding cannot inflate the hit rate.
  const bool displaced = confirmed.shoves != shot.shooter.shoves ||
                         confirmed.warp != shot.shooter.warp || confirmed.health == 0;
  if (displaced || verdict == ShotResult::late) {
    meter_.count("shots.void", shot.when);
    return true;
  }
  if (verdict == ShotResult::unknown) return false;

  meter_.count("shots.aimed", shot.when);
  if (verdict == ShotResult::hit) meter_.count("shots.hit", shot.when);
  return true;
}

void ShotMetrics::finish() {
  for (const TrackedShot& shot : std::exchange(pending_, {}))
    meter_.count("shots.aimed", shot.when);
}

}  // namespace bots
