// The meadow behind the menu.
#pragma once

#include "client/scene/camera.hpp"
#include "client/scene/scene.hpp"

namespace client {

class Backdrop {
 public:
  Backdrop();

  /// Moves the camera too.
  Scene scene_at(float seconds);
  [[nodiscard]] const Camera& camera() const { return camera_; }

 private:
  Terrain terrain_;
  Camera camera_;
};

}  // namespace client
