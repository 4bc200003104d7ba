// A driver that turns towards the nearest tank that it sees, and fires when it points at it.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tickwire/client.hpp>

#include "tanks.hpp"

namespace tanks {

inline Controls hunt(const tickwire::Client<Tanks>& client) {
  const Tank own = client.player();
  const auto others = client.entities();
  if (others.empty()) return {.throttle = 1, .steering = 0.3F};

  const auto distance = [&](const auto& other) {
    return std::hypot(other.entity.x - own.x, other.entity.y - own.y);
  };
  const auto prey = std::ranges::min(others, {}, distance);
  const float bearing = std::atan2(prey.entity.y - own.y, prey.entity.x - own.x);
  const float turn = std::remainder(bearing - own.heading, 2 * std::numbers::pi_v<float>);
  return {.throttle = distance(prey) > 12 ? 1.0F : -0.5F,
          .steering = std::clamp(4 * turn, -1.0F, 1.0F),
          .fire = std::abs(turn) < 0.1F};
}

}  // namespace tanks
