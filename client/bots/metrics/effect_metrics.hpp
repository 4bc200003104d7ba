// The keys effects.*: whether each swing and shot is shown once, however often it is replayed.
#pragma once

#include <optional>

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

/// As in the window, an effect is shown when a counter of the bot's own body goes up.
class EffectMetrics final : public BotMetrics {
 public:
  using BotMetrics::BotMetrics;

  void before_move(const Client& client, const cubes::Player& self,
                   const cubes::Input& input) override;
  void on_frame(const Client& client) override;

  void record_attack() { attack_to_show_ = true; }
  /// One frame's body.
  void record_frame(const cubes::Entity& body);

 private:
  /// Swings and shots together. It wraps as they do.
  std::optional<std::uint8_t> last_shown_;
  bool attack_to_show_ = false;
};

}  // namespace bots
