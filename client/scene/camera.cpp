#include "client/scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "client/scene/units.hpp"

namespace client {
namespace {

constexpr float min_tilt = 0.12F;
constexpr float max_tilt = 1.45F;
/// In tiles. Only a teleport moves a player this far in one frame.
constexpr float teleport_distance = 6;

/// Exponential smoothing, independent of the frame rate.
float ease(float from, float to, float per_second, float seconds) {
  return to + (from - to) * std::exp(-per_second * seconds);
}

}  // namespace

glm::vec3 direction_of(float heading) {
  return {std::cos(heading), 0, std::sin(heading)};
}

float heading_of(glm::vec3 direction) {
  return std::atan2(direction.z, direction.x);
}

void Camera::turn(float by, float tilt_by) {
  heading = std::remainder(heading + by, 2 * pi);
  tilt_ = std::clamp(tilt_ + tilt_by, min_tilt, max_tilt);
}

void Camera::zoom(float steps) {
  distance_ = std::clamp(distance_ * std::pow(0.9F, steps), 4.0F, 22.0F);
}

void Camera::follow(glm::vec3 target, const Terrain& terrain, int land, float seconds,
                    float extra_tilt) {
  target += up * 0.8F;
  const bool warped = glm::distance(target, focus_) > teleport_distance;
  focus_ = {target.x, warped ? target.y : ease(focus_.y, target.y, 7, seconds), target.z};

  float clear_tilt = tilt_ + extra_tilt;
  while (clear_tilt < max_tilt && !sees_focus(clear_tilt, terrain, land)) clear_tilt += 0.04F;
  const float lift = std::min(clear_tilt, max_tilt) - tilt_;
  lift_ = warped ? lift : ease(lift_, lift, lift > lift_ ? 8 : 2, seconds);
  lift_ = std::min(lift_, max_tilt - tilt_);
}

glm::vec3 Camera::eye_at(float tilt) const {
  return focus_ + (up * std::sin(tilt) - direction_of(heading) * std::cos(tilt)) * distance_;
}

bool Camera::sees_focus(float tilt, const Terrain& terrain, int land) const {
  constexpr int steps = 24;
  const glm::vec3 stride = (eye_at(tilt) - focus_) / float{steps};
  for (int step = 2; step <= steps; ++step) {
    const glm::vec3 point = focus_ + stride * static_cast<float>(step);
    if (terrain.height_under(land, point) > point.y) return false;
  }
  return true;
}

glm::mat4 Camera::view_projection(const Viewport& viewport) const {
  // Half of a split screen is narrow, so it gets a wider field of view.
  const float aspect = viewport.size.x / viewport.size.y;
  const float field_of_view = aspect < 1.2F ? 1.15F : 0.96F;
  // Aiming above the player leaves more of the picture for what lies ahead.
  const glm::vec3 aim = focus_ + up * distance_ * 0.17F;
  return glm::perspective(field_of_view, aspect, 0.3F, 200.0F) * glm::lookAt(eye(), aim, up);
}

glm::vec3 Camera::ray(const Viewport& viewport, glm::vec2 pixel) const {
  const glm::vec2 fraction = (pixel - viewport.origin) / viewport.size;
  const glm::vec4 far = glm::inverse(view_projection(viewport)) *
                        glm::vec4{fraction.x * 2 - 1, 1 - fraction.y * 2, 1, 1};
  return glm::normalize(glm::vec3{far} / far.w - eye());
}

std::optional<glm::vec2> project(const glm::mat4& view_projection, const Viewport& viewport,
                                 glm::vec3 point) {
  const glm::vec4 clip = view_projection * glm::vec4{point, 1};
  if (std::abs(clip.x) >= clip.w || std::abs(clip.y) >= clip.w) return std::nullopt;
  return viewport.origin + viewport.size * (glm::vec2{clip.x, -clip.y} / clip.w + 1.0F) / 2.0F;
}

bool box_in_frustum(const glm::mat4& view_projection, glm::vec3 low, glm::vec3 high) {
  glm::bvec4 inside_planes{false};
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 corner = glm::mix(low, high, glm::bvec3{i & 1, i & 2, i & 4});
    const glm::vec4 clip = view_projection * glm::vec4{corner, 1};
    inside_planes = inside_planes ||
                    glm::lessThan(glm::vec4{clip.x, -clip.x, clip.y, -clip.y}, glm::vec4{clip.w});
  }
  return glm::all(inside_planes);
}

}  // namespace client
