// A bot that turns towards the nearest tank in view, and fires when it has a clear shot.
#pragma once

#include <algorithm>
#include <cmath>
#include <tickwire/lab.hpp>

#include "tanks.hpp"

namespace tanks {

inline Controls hunt(const tickwire::Client<Tanks>& client, const tickwire::Role&) {
  const Tank own = client.player();
  const auto others = client.entities();
  if (others.empty()) return {.throttle = 1, .steering = 0.3F};

  const auto distance = [&](const tickwire::Sighting<Hull>& other) {
    return std::hypot(other.entity.x - own.x, other.entity.y - own.y);
  };
  const auto target = std::ranges::min(others, {}, distance);
  const float aim_error =
      wrap_angle(std::atan2(target.entity.y - own.y, target.entity.x - own.x) - own.heading);
  const bool clear_shot = shot_distance(own, client.level().map()) > distance(target);

  // Veer if a pillar is in the way. Otherwise two bots on opposite sides of it would be stuck.
  return {.throttle = clear_shot && distance(target) < 12 ? -0.5F : 1.0F,
          .steering = std::clamp(4 * aim_error + (clear_shot ? 0 : 2), -1.0F, 1.0F),
          .fire = clear_shot && std::abs(aim_error) < 0.1F};
}

}  // namespace tanks
