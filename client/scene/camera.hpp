// The third-person orbit camera, and projection to the screen.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <optional>

#include "client/scene/terrain.hpp"

namespace client {

/// A part of the window, in pixels from its top left.
struct Viewport {
  glm::vec2 origin{};
  glm::vec2 size{};
};

/// A horizontal unit vector. Heading 0 points along x, and a quarter turn points along z.
glm::vec3 direction_of(float heading);
float heading_of(glm::vec3 direction);

class Camera {
 public:
  /// Radians.
  float heading = 0;

  /// Positive `by` turns right, and positive `tilt_by` looks further down at the player.
  void turn(float by, float tilt_by = 0);
  void zoom(float steps);

  /// Tracks `target` exactly in x and z, so that movement feels direct, but smooths changes of
  /// height. Tilts to a higher angle when terrain would hide the target, and by at least
  /// `extra_tilt`.
  void follow(glm::vec3 target, const Terrain& terrain, int land, float seconds,
              float extra_tilt = 0);

  [[nodiscard]] glm::vec3 focus() const { return focus_; }
  [[nodiscard]] glm::vec3 eye() const { return eye_at(tilt_ + lift_); }
  [[nodiscard]] glm::mat4 view_projection(const Viewport& viewport) const;

  /// The direction from the eye through a pixel.
  [[nodiscard]] glm::vec3 ray(const Viewport& viewport, glm::vec2 pixel) const;

 private:
  [[nodiscard]] glm::vec3 eye_at(float tilt) const;
  [[nodiscard]] bool sees_focus(float tilt, const Terrain& terrain, int land) const;

  glm::vec3 focus_{0, -1000, 0};
  float tilt_ = 0.56F;
  float lift_ = 0;
  float distance_ = 9.5F;
};

/// The pixel at which `point` appears. Empty if it is outside the viewport.
std::optional<glm::vec2> project(const glm::mat4& view_projection, const Viewport& viewport,
                                 glm::vec3 point);

/// Frustum culling. Returns false only if no part of the box from `low` to `high` is on screen.
bool box_in_frustum(const glm::mat4& view_projection, glm::vec3 low, glm::vec3 high);

}  // namespace client
