// The animated meadow behind the main menu.
#pragma once

#include "client/scene/camera.hpp"
#include "client/scene/scene.hpp"

namespace client {

class Backdrop {
 public:
  Backdrop();

  /// Also moves the camera.
  Scene scene_at(float seconds);
  [[nodiscard]] const Camera& camera() const { return camera_; }

 private:
  Terrain terrain_;
  Camera camera_;
};

}  // namespace client
