// The keys gates.*: what each frame shows as players pass between the lands.
#pragma once

#include <span>
#include <vector>

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

/// It blends every entity at every frame, which only a bot that is there for the gates can afford.
class GateMetrics final : public BotMetrics {
 public:
  using BotMetrics::BotMetrics;

  void on_frame(const Client& client) override;

  /// One frame: the bot's own body, and all else.
  void record_frame(const cubes::Sighting& own, std::vector<cubes::Sighting> others);

 private:
  /// The bot's own body is the last.
  std::vector<cubes::Sighting> last_frame_;
};

}  // namespace bots
