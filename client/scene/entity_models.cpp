#include "client/scene/entity_models.hpp"

#include <algorithm>

#include "client/scene/camera.hpp"
#include "client/scene/units.hpp"

namespace client {
namespace {

constexpr float swing_seconds = 0.2F;
const Colour white{1};
const Colour near_black = rgb(0x1B1826);
const Colour gold = rgb(0xFFD23E);

/// Adds boxes in model space: x is forward, y is up and z is right, the origin is the centre of the
/// model's base, and the unit is the entity's side length.
struct Rig {
  Scene& scene;
  glm::vec3 foot;
  float heading;
  glm::vec3 scale;
  float flash;
  float opacity;

  void part(glm::vec3 at, glm::vec3 size, Colour colour, float glow = 0, float pitch = 0) const {
    at *= scale;
    const glm::vec3 offset =
        direction_of(heading) * at.x + up * at.y + direction_of(heading + pi / 2) * at.z;
    scene.add({.centre = foot + offset,
               .size = size * scale,
               .heading = heading,
               .pitch = pitch,
               .colour = glm::mix(colour, white, flash),
               .opacity = opacity,
               .glow = std::max(glow, flash)});
  }

  /// Adds a part and its left-right mirror image.
  void pair(glm::vec3 at, glm::vec3 size, Colour colour, float glow = 0) const {
    part(at, size, colour, glow);
    part({at.x, at.y, -at.z}, size, colour, glow);
  }

  void feet(const Pose& pose, float forward, Colour colour) const {
    const float step = std::sin(pose.distance_walked * 4) * 0.25F * pose.walk_blend;
    part({forward + step, 0.07F, 0.27F}, {0.36F, 0.14F, 0.26F}, colour);
    part({forward - step, 0.07F, -0.27F}, {0.36F, 0.14F, 0.26F}, colour);
  }
};

void add_sword(const Rig& rig, const cubes::Entity& entity, const Pose& pose) {
  const Colour steel = rgb(0xE4EBF2);
  if (pose.since_swing > swing_seconds * 1.5F) {
    rig.part({0.3F, 0.78F, 0.62F}, {0.8F, 0.13F, 0.05F}, steel, 0.3F, 1.2F);
    rig.part({0.16F, 0.42F, 0.62F}, {0.07F, 0.32F, 0.1F}, gold, 0, 1.2F);
    return;
  }

  const float progress = std::min(1.0F, pose.since_swing / swing_seconds);
  const float fade = 1 - pose.since_swing / (swing_seconds * 1.5F);
  const float reach = in_tiles(cubes::swing_range);
  const auto sweep = [&](float fraction) {
    return in_radians(entity.facing) + (0.5F - fraction) * pi;
  };
  const auto out = [&](float fraction, float distance) {
    return rig.foot + up * 0.4F + direction_of(sweep(fraction)) * distance;
  };

  const glm::vec3 blade{reach * 0.7F, 0.05F, 0.13F};
  rig.scene.add({out(progress, reach * 0.6F), blade, sweep(progress), 0, steel, 1, 0.6F});
  constexpr int segments = 14;
  for (int i = 0; i <= static_cast<int>(progress * segments); ++i) {
    const float fraction = static_cast<float>(i) / segments;
    const float strength = 1 - (progress - fraction) * 0.8F;
    const glm::vec3 size{0.55F * strength, 0.02F, reach * 0.8F * pi / segments};
    const float opacity = 0.2F + 0.7F * fade * strength;
    rig.scene.add({out(fraction, reach * 0.8F), size, sweep(fraction), 0, white, opacity, 1});
  }
}

void add_boot(const Rig& rig, const Pose& pose) {
  const float progress = pose.since_swing / swing_seconds;
  if (progress > 1) return;
  const float out = std::sin(std::sqrt(progress) * pi);
  rig.part({0.4F + 0.55F * out, 0.15F + 0.2F * out, 0.2F}, {0.5F, 0.24F, 0.3F}, white, 0.5F, out);
  rig.scene.add_decal(DecalShape::ring, rig.foot,
                      in_tiles(cubes::kick_reach) * (0.6F + 0.4F * progress), white,
                      0.8F * (1 - progress));
}

void add_player(const Rig& rig, const cubes::Entity& entity, const Pose& pose) {
  const Colour colour = colour_of(entity);
  rig.part({0, 0.55F, 0}, {1, 0.9F, 1}, colour);
  rig.feet(pose, 0.08F, colour * 0.55F);

  const bool blinks = std::fmod(rig.scene.seconds + entity.colour * 0.37F, 4.0F) < 0.12F;
  if (blinks || entity.health == 0) {
    rig.pair({0.5F, 0.64F, 0.22F}, {0.04F, 0.05F, 0.24F}, near_black);
  } else {
    rig.pair({0.5F, 0.66F, 0.22F}, {0.04F, 0.3F, 0.26F}, white, 0.7F);
    rig.pair({0.52F, 0.64F, 0.2F}, {0.04F, 0.18F, 0.13F}, near_black);
  }
  rig.part({0.5F, 0.36F, 0}, {0.04F, 0.06F, 0.2F}, near_black);
  if (entity.health == 0) return;

  if (entity.shielded) {
    const float pulse = 0.26F + 0.06F * std::sin(rig.scene.seconds * 8);
    rig.scene.add(
        {rig.foot + up * 0.5F, glm::vec3{1.15F}, rig.heading, 0, rgb(0xBFF4FF), pulse, 1});
  }

  if (entity.land == cubes::Land::pitch) {
    rig.part({-0.5F, 0.58F, 0}, {0.04F, 0.44F, 0.44F}, white, 0.3F);
    return add_boot(rig, pose);
  }

  // A backpack, because the camera mostly sees a player from behind.
  rig.part({-0.58F, 0.52F, 0}, {0.2F, 0.46F, 0.56F}, rgb(0x9A6236));
  rig.part({-0.6F, 0.7F, 0}, {0.24F, 0.16F, 0.6F}, rgb(0x7C4A28));
  rig.part({-0.72F, 0.6F, 0}, {0.04F, 0.12F, 0.12F}, gold, 0.4F);

  const float recoil = std::max(0.0F, 1 - pose.since_shot / 0.15F);
  rig.part({0.25F - 0.2F * recoil, 0.45F, -0.6F}, {0.55F, 0.18F, 0.16F},
           entity.rapid ? gold : rgb(0x4A5468), entity.rapid ? 1 : 0);
  if (recoil > 0) rig.part({0.7F, 0.45F, -0.6F}, glm::vec3{0.35F * recoil}, gold, 1, 0.8F);
  add_sword(rig, entity, pose);
}

void add_hound(const Rig& rig, Colour colour, const Pose& pose) {
  rig.part({-0.15F, 0.5F, 0}, {0.95F, 0.65F, 0.8F}, colour * 0.85F);
  rig.part({0.4F, 0.75F, 0}, {0.65F, 0.7F, 0.9F}, colour);
  rig.part({0.82F, 0.6F, 0}, {0.3F, 0.3F, 0.45F}, colour * 0.6F);
  rig.pair({0.9F, 0.42F, 0.14F}, {0.08F, 0.14F, 0.08F}, white);
  rig.pair({0.3F, 1.22F, 0.3F}, {0.14F, 0.3F, 0.22F}, colour * 0.6F);
  rig.pair({0.73F, 0.9F, 0.25F}, {0.04F, 0.13F, 0.2F}, gold, 1);
  rig.part({-0.75F, 0.9F, 0}, {0.55F, 0.14F, 0.14F}, colour * 0.6F, 0, -0.8F);
  rig.feet(pose, 0.3F, near_black);
  rig.feet(pose, -0.4F, near_black);
}

void add_spitter(const Rig& rig, Colour colour, const Pose& pose) {
  const Colour fire = rgb(0xFF8A2A);
  rig.part({0, 0.5F, 0}, {0.85F, 0.8F, 0.85F}, colour * 0.8F);
  rig.part({0, 1, 0}, {1.15F, 0.28F, 1.15F}, colour);
  rig.pair({0.2F, 1.16F, 0.28F}, {0.22F, 0.06F, 0.22F}, fire, 1);
  rig.part({-0.25F, 1.16F, 0}, {0.28F, 0.06F, 0.28F}, fire, 1);
  rig.part({0.55F, 0.35F, 0}, {0.35F, 0.32F, 0.32F}, near_black);
  rig.part({0.73F, 0.35F, 0}, {0.04F, 0.2F, 0.2F}, fire, 1);
  rig.pair({0.43F, 0.68F, 0.22F}, {0.04F, 0.12F, 0.18F}, gold, 1);
  rig.feet(pose, 0, near_black);
}

void add_brute(const Rig& rig, Colour colour, const Pose& pose, bool winding_up) {
  const Colour bone = rgb(0xF0E6D0);
  rig.part({0, 0.56F, 0}, {0.95F, 0.88F, 0.95F}, colour);
  rig.pair({0.48F, 0.7F, 0.22F}, {0.04F, 0.1F, 0.2F}, rgb(0xFF4B26), 1);
  rig.part({0.49F, 0.8F, 0}, {0.08F, 0.08F, 0.76F}, near_black);
  rig.part({0.48F, 0.34F, 0}, {0.04F, 0.12F, 0.5F}, near_black);
  rig.pair({0.5F, 0.4F, 0.19F}, {0.06F, 0.2F, 0.08F}, bone);
  rig.pair({0.2F, 1.12F, 0.36F}, {0.14F, 0.3F, 0.14F}, bone);
  rig.pair({0.25F, winding_up ? 1.1F : 0.28F, 0.66F}, glm::vec3{0.36F}, colour * 0.7F);
  rig.feet(pose, 0, near_black);
}

// Crossed boxes make it nearly round. It turns about one axis, so it faces the way that it rolls.
void add_ball(Scene& scene, glm::vec3 foot, const Pose& pose) {
  const float side = in_tiles(cubes::side_of(cubes::Kind::ball));
  const float squash = 1 + 0.25F * std::max(0.0F, 1 - pose.since_swing / 0.12F);
  const auto add = [&](glm::vec3 size, Colour colour) {
    scene.add({foot + up * side / 2.0F, size * side * squash, pose.heading,
               -pose.distance_walked * 2 / side, colour, 1, 0.25F});
  };

  add(glm::vec3{0.72F}, white);
  for (int axis = 0; axis < 3; ++axis) {
    const auto along_axis = [axis](float length, float width) {
      glm::vec3 size{width};
      size[axis] = length;
      return size;
    };
    add(along_axis(0.5F, 0.84F), white);
    add(along_axis(0.94F, 0.56F), white);
    add(along_axis(1, 0.32F), near_black);
  }

  // The shadow shows where a high ball will land.
  foot.y = scene.terrain.height_under(scene.land, foot);
  scene.add_decal(DecalShape::shadow, foot, side * 0.9F, near_black, 0.5F);
}

void add_ember_or_pickup(Rig rig, const cubes::Entity& entity) {
  const Colour colour = colour_of(entity);
  const float seconds = rig.scene.seconds;
  if (entity.kind == cubes::Kind::ember) {
    rig.part({0, 0.5F, 0}, glm::vec3{1}, gold, 1, seconds * 9);
    for (const float back : {1.0F, 1.9F, 2.6F}) {
      rig.part({-back, 0.5F, 0}, glm::vec3{1 - back * 0.27F}, colour, 1, seconds * 9 + back);
    }
    return;
  }

  rig.scene.add_decal(DecalShape::shadow, rig.foot, 0.7F, colour, 0.55F);
  rig.foot.y += 0.3F + 0.08F * std::sin(seconds * 3);
  rig.heading = seconds * 2;
  if (entity.kind == cubes::Kind::heart) {
    rig.part({0.17F, 0.55F, 0}, {1.05F, 0.58F, 0.35F}, colour, 0.7F, pi / 4);
    rig.part({-0.17F, 0.55F, 0}, {1.05F, 0.58F, 0.34F}, colour, 0.7F, -pi / 4);
  } else {
    rig.part({0.12F, 0.95F, 0}, {0.85F, 0.3F, 0.25F}, colour, 0.9F, 1.05F);
    rig.part({0, 0.6F, 0}, {0.6F, 0.22F, 0.26F}, colour, 0.9F);
    rig.part({-0.08F, 0.25F, 0}, {0.85F, 0.26F, 0.25F}, colour, 0.9F, 1.05F);
  }
}

}  // namespace

Colour player_colour(std::uint8_t hue) {
  const glm::vec3 wheel = glm::fract(hue / 256.0F + glm::vec3{0, 2, 1} / 3.0F);
  const Colour pure = glm::clamp(glm::abs(wheel * 6.0F - 3.0F) - 1.0F, 0.0F, 1.0F);
  return glm::mix(white, pure, 0.66F) * 0.97F;
}

Colour colour_of(const cubes::Entity& entity) {
  // In the order of Kind, after the player.
  constexpr std::array others{0xB5362F, 0x7B45B0, 0x56657A, 0xFF6A1E, 0xFF4468, 0xFFD23E, 0xFFFFFF};
  if (entity.kind == cubes::Kind::player) return player_colour(entity.colour);
  return rgb(others.at(static_cast<std::size_t>(entity.kind) - 1));
}

void add_entity_model(Scene& scene, const cubes::Entity& entity, const Pose& pose, float opacity) {
  using enum cubes::Kind;
  const float side = in_tiles(cubes::side_of(entity.kind));
  const glm::vec3 at = in_tiles(entity.at);
  if (entity.kind == ball) return add_ball(scene, at, pose);
  // The hit flash stops short of pure white, which would hide the model's shape.
  const float flash = 0.75F * std::max(0.0F, 1 - pose.since_hurt / 0.2F);
  Rig rig{scene, at, pose.heading, glm::vec3{side}, flash, opacity};
  if (cubes::max_health(entity.kind) == 0) return add_ember_or_pickup(rig, entity);

  scene.add_decal(DecalShape::shadow, at, side * 1.05F, near_black, 0.42F);
  rig.foot.y += std::abs(std::sin(pose.distance_walked * 4)) * 0.06F * pose.walk_blend;
  if (entity.health == 0) {
    const float fallen = std::min(1.0F, pose.since_death / 0.25F);
    rig.scale *= glm::mix(glm::vec3{1}, glm::vec3{1.2F, 0.25F, 1.2F}, fallen);
  }
  if (entity.winding_up) {
    rig.scale *= glm::vec3{1.1F, 0.88F + 0.04F * std::sin(scene.seconds * 40), 1.1F};
    scene.add_decal(DecalShape::shadow, at, side + 0.9F, rgb(0xFF3020), 0.5F);
  }
  if (entity.kind == player) return add_player(rig, entity, pose);

  const float lunge = std::max(0.0F, 1 - pose.since_swing / swing_seconds);
  rig.foot += direction_of(pose.heading) * lunge * 0.45F;
  if (entity.kind == hound) add_hound(rig, colour_of(entity), pose);
  if (entity.kind == spitter) add_spitter(rig, colour_of(entity), pose);
  if (entity.kind == brute) add_brute(rig, colour_of(entity), pose, entity.winding_up);
}

}  // namespace client
