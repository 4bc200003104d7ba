#include "net/testing/dots.hpp"

namespace dots {

Keys Keys::read(Schema::Reader from) {
  if (std::abs(from.getDx()) > 1 || std::abs(from.getDy()) > 1) {
    throw tickwire::BadMessage{"too long a step"};
  }
  return {from.getDx(), from.getDy(), from.getPaint(), from.getLook()};
}

void Keys::write(Schema::Builder to) const {
  to.setDx(dx);
  to.setDy(dy);
  to.setPaint(paint);
  to.setLook(look);
}

Dot Dot::read(Schema::Reader from) {
  return {from.getX(), from.getY(), from.getSpace(), from.getWarp(), from.getNoise()};
}

void Dot::write(Schema::Builder to) const {
  to.setX(x);
  to.setY(y);
  to.setSpace(space);
  to.setWarp(warp);
  to.setNoise(noise);
}

Walker Walker::read(Schema::Reader from) {
  return {from.getX(), from.getY(), from.getSpace(), from.getWarp(), from.getTrail()};
}

void Walker::write(Schema::Builder to) const {
  to.setX(x);
  to.setY(y);
  to.setSpace(space);
  to.setWarp(warp);
  to.setTrail(trail);
}

void Dots::move(Walker& walker, const Keys& keys, tickwire::Level<Dots>& level) {
  walker.x += keys.dx;
  walker.y += keys.dy;
  if (keys.dx != 0 || keys.dy != 0) walker.trail = walker.trail * 31 + 3 * keys.dx + keys.dy + 4;
  if (!keys.paint) return;

  const tickwire::PatchKey key{walker.space, static_cast<std::int16_t>(walker.x / patch_size),
                               static_cast<std::int16_t>(walker.y / patch_size)};
  if (const auto patch_value = level.patch(key)) level.set_patch(key, {patch_value->value + 1});
}

Dot Dots::blend(const Dot& from, const Dot& to, tickwire::Fraction progress) {
  return {progress.mix(from.x, to.x), progress.mix(from.y, to.y), to.space, to.warp, to.noise};
}

void DotRules::start(World& world) {
  for (std::uint8_t space = 0; space < 2; ++space) {
    for (std::int16_t x = 0; x < 16; ++x) {
      for (std::int16_t y = 0; y < 16; ++y)
        world.level().set_patch({space, x, y}, {initial_patch_value});
    }
  }
}

std::optional<std::string> DotRules::admit(World& /*world*/, const tickwire::Applicant& who,
                                           const Words& hello) {
  applicants.push_back(who);
  if (hello.text == "villain") return "no\x1b villains";
  if (closed) return "closed";
  return std::nullopt;
}

Walker DotRules::join(World& /*world*/, Seat /*seat*/, const Words& hello) {
  joined.push_back(hello.text);
  return {home, home};
}

void DotRules::act(World& world, Seat seat, const Keys& keys, const Walker& /*before*/) {
  ++steps;
  if (keys.look) rewinds.push_back(world.rewound(seat));
}

}  // namespace dots
