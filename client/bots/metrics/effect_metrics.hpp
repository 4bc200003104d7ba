// Report keys effects.*: checks that each swing and shot is shown once, however often prediction
// replays it.
#pragma once

#include <optional>

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

/// An effect is shown when the bot's own swing or shot counter increases. That is stricter than
/// tickwire-client, which ignores a counter that returns within a second of being rolled back.
class EffectMetrics final : public BotMetrics {
 public:
  using BotMetrics::BotMetrics;

  void before_move(const Client& client, const cubes::Player& self,
                   const cubes::Input& input) override;
  void on_frame(const Client& client) override;

  void record_attack() { attack_to_show_ = true; }
  /// `body` is the bot's own entity, as this frame draws it.
  void record_frame(const cubes::Entity& body);

 private:
  /// The sum of the swing and shot counters. It wraps around, as they do.
  std::optional<std::uint8_t> last_shown_;
  bool attack_to_show_ = false;
};

}  // namespace bots
