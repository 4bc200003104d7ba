#include "tanks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tanks {
namespace {

constexpr float tick_s = 1.0F / Tanks::tick_rate;
constexpr float acceleration = 20;
constexpr float turn_rate = 2;
constexpr std::uint8_t reload_ticks = Tanks::tick_rate;

float wrapped(float angle) {
  return std::remainder(angle, 2 * std::numbers::pi_v<float>);
}

/// Slides the tank along its line to a centre, until it is within these distances of it.
void keep_between(Tank& tank, float x, float y, float nearest, float furthest) {
  const float distance = std::hypot(tank.x - x, tank.y - y);
  if (distance == 0 || (distance >= nearest && distance <= furthest)) return;

  const float stretch = (distance < nearest ? nearest : furthest) / distance;
  tank.x = x + (tank.x - x) * stretch;
  tank.y = y + (tank.y - y) * stretch;
}

}  // namespace

void Tanks::move(Tank& tank, const Controls& controls, const tickwire::Level<Tanks>& level) {
  const float push = acceleration * tick_s;
  tank.speed += std::clamp(controls.throttle * top_speed - tank.speed, -push, push);
  tank.heading = wrapped(tank.heading + controls.steering * turn_rate * tick_s);
  tank.x += std::cos(tank.heading) * tank.speed * tick_s;
  tank.y += std::sin(tank.heading) * tank.speed * tick_s;

  keep_between(tank, 0, 0, 0, level.map().radius - hull_radius);
  for (const Arena::Pillar& pillar : level.map().pillars) {
    keep_between(tank, pillar.x, pillar.y, pillar.radius + hull_radius, INFINITY);
  }

  if (tank.reload_ticks > 0) {
    --tank.reload_ticks;
  } else if (controls.fire) {
    tank.reload_ticks = reload_ticks;
    ++tank.shots;
  }
}

Hull Tanks::blend(const Hull& from, const Hull& to, tickwire::Fraction progress) {
  Hull hull = to;
  hull.x = progress.mix(from.x, to.x);
  hull.y = progress.mix(from.y, to.y);
  hull.heading = progress.mix(from.heading, from.heading + wrapped(to.heading - from.heading));
  return hull;
}

tickwire::Place Tanks::place(const Hull& hull) {
  return {.x = static_cast<std::int32_t>(hull.x * 10), .y = static_cast<std::int32_t>(hull.y * 10)};
}

double Tanks::error(const Tank& predicted, const Tank& actual) {
  const bool counters_agree = predicted.shots == actual.shots &&
                              predicted.armour == actual.armour &&
                              predicted.reload_ticks == actual.reload_ticks;
  return std::hypot(predicted.x - actual.x, predicted.y - actual.y) +
         std::abs(wrapped(predicted.heading - actual.heading)) +
         std::abs(predicted.speed - actual.speed) * tick_s + (counters_agree ? 0 : 2 * tolerance);
}

}  // namespace tanks
