// A driver that turns towards the nearest tank that it sees, and fires when it has a clear shot.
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
  const auto prey = std::ranges::min(others, {}, distance);
  const float off = wrapped(std::atan2(prey.entity.y - own.y, prey.entity.x - own.x) - own.heading);
  const bool clear = flight(own, client.level().map()) > distance(prey);

  // With a pillar in the way it veers, so that two hunters never wait for each other behind one.
  return {.throttle = clear && distance(prey) < 12 ? -0.5F : 1.0F,
          .steering = std::clamp(4 * off + (clear ? 0 : 2), -1.0F, 1.0F),
          .fire = clear && std::abs(off) < 0.1F};
}

}  // namespace tanks
