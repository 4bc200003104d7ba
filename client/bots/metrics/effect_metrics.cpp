#include "client/bots/metrics/effect_metrics.hpp"

#include <utility>

namespace bots {

using namespace cubes;

void EffectMetrics::before_move(const Client& /*client*/, const Player& /*self*/,
                                const Input& input) {
  if (input.swing || input.shoot) record_attack();
}

void EffectMetrics::on_frame(const Client& client) {
  record_frame(client.body());
}

void EffectMetrics::record_frame(const Entity& body) {
  const auto shown = static_cast<std::uint8_t>(body.swings + body.shots);
  const std::optional<std::uint8_t> before = std::exchange(last_shown_, shown);
  if (!before || static_cast<std::int8_t>(shown - *before) <= 0) return;

  count("effects.shown");
  if (!std::exchange(attack_to_show_, false)) count("effects.repeated");
}

}  // namespace bots
