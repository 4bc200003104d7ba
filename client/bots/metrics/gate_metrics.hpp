// Report keys gates.*: checks what each frame shows as players teleport between the lands.
#pragma once

#include <vector>

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

/// Interpolates every entity on every frame, which is expensive, so only `travel` bots use it.
class GateMetrics final : public BotMetrics {
 public:
  using BotMetrics::BotMetrics;

  void on_frame(const Client& client) override;

  /// Takes the bot's own entity and all the others, as this frame draws them.
  void record_frame(const cubes::Sighting& own, std::vector<cubes::Sighting> others);

 private:
  /// The bot's own entity comes last.
  std::vector<cubes::Sighting> last_frame_;
};

}  // namespace bots
