// A camera that circles a point and follows it.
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

/// Level, and of length 1. A heading of 0 is along x, and a quarter turn is along z.
glm::vec3 direction_of(float heading);
float heading_of(glm::vec3 direction);

class Camera {
 public:
  /// Radians.
  float heading = 0;

  /// Positive is to the right, and down onto the player.
  void turn(float by, float tilt_by = 0);
  void zoom(float steps);

  /// Keeps exactly over `target`, so that moving feels direct, but eases steps and jumps, and rises
  /// when ground would hide the target.
  void follow(glm::vec3 target, const Terrain& terrain, int land, float seconds);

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

/// The pixel that shows a point. Empty if it is outside the viewport.
std::optional<glm::vec2> project(const glm::mat4& view_projection, const Viewport& viewport,
                                 glm::vec3 point);

/// False only if no part of the box can be on screen.
bool box_in_frustum(const glm::mat4& view_projection, glm::vec3 low, glm::vec3 high);

}  // namespace client
