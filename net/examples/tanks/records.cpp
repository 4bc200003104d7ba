#include "records.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tanks {
namespace {

constexpr float heading_step = std::numbers::pi_v<float> / 128;
/// What fits a Hull's centimetres.
constexpr float max_metres = 320;

float checked(float value, float limit) {
  if (!std::isfinite(value)) throw tickwire::BadMessage{"a number that is not finite"};
  return std::clamp(value, -limit, limit);
}

}  // namespace

Controls Controls::read(Schema::Reader from) {
  return {checked(from.getThrottle(), 1), checked(from.getSteering(), 1), from.getFire()};
}

void Controls::write(Schema::Builder to) const {
  to.setThrottle(throttle);
  to.setSteering(steering);
  to.setFire(fire);
}

Hull Hull::read(Schema::Reader from) {
  return {from.getXCm() / 100.0F, from.getYCm() / 100.0F, from.getHeading() * heading_step,
          from.getShots(),        from.getArmour(),       from.getWarp()};
}

void Hull::write(Schema::Builder to) const {
  to.setXCm(static_cast<std::int16_t>(std::lround(x * 100)));
  to.setYCm(static_cast<std::int16_t>(std::lround(y * 100)));
  to.setHeading(static_cast<std::int8_t>(std::lround(heading / heading_step)));
  to.setShots(shots);
  to.setArmour(armour);
  to.setWarp(warp);
}

Tank Tank::read(Schema::Reader from) {
  return {{checked(from.getX(), max_metres), checked(from.getY(), max_metres),
           checked(from.getHeading(), 4), from.getShots(), from.getArmour(), from.getWarp()},
          checked(from.getSpeed(), max_metres),
          from.getReloadTicks()};
}

void Tank::write(Schema::Builder to) const {
  to.setX(x);
  to.setY(y);
  to.setHeading(heading);
  to.setSpeed(speed);
  to.setReloadTicks(reload_ticks);
  to.setShots(shots);
  to.setArmour(armour);
  to.setWarp(warp);
}

Arena Arena::read(Schema::Reader from) {
  Arena arena{.radius = checked(from.getRadius(), max_metres)};
  for (const auto pillar : from.getPillars()) {
    arena.pillars.push_back({checked(pillar.getX(), max_metres), checked(pillar.getY(), max_metres),
                             checked(pillar.getRadius(), max_metres)});
  }
  return arena;
}

void Arena::write(Schema::Builder to) const {
  to.setRadius(radius);
  auto list = to.initPillars(pillars.size());
  for (std::size_t i = 0; i < pillars.size(); ++i) {
    list[i].setX(pillars[i].x);
    list[i].setY(pillars[i].y);
    list[i].setRadius(pillars[i].radius);
  }
}

Wreck Wreck::read(Schema::Reader from) {
  return {tickwire::EntityId{from.getShooter()}, tickwire::EntityId{from.getVictim()}};
}

void Wreck::write(Schema::Builder to) const {
  to.setShooter(static_cast<std::uint16_t>(shooter));
  to.setVictim(static_cast<std::uint16_t>(victim));
}

}  // namespace tanks
