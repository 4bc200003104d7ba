// Routes keyboard, mouse and gamepad input to a spectator's viewpoint.
#pragma once

#include "client/controls/controls.hpp"

namespace client {

class SpectatorControls final : public Controls {
 public:
  SpectatorControls(Viewpoint& viewpoint, Window& window, const UserSettings& settings,
                    PadLayout layout);

  void release_all() override;
  void update(const WorldView& view, glm::vec2 pointer, float seconds) override;

 private:
  void handle_key(KeyCode key, bool down) override;
  /// Either gamepad will do.
  [[nodiscard]] const PadState& pad_of(int seat) const override;
  void fly(float seconds);
  void turn_with_player(const WorldView& view, bool user_turned, float seconds);

  Viewpoint& viewpoint_;
  /// The first player's keys fly as they would walk.
  InputLatch keys_;
  /// The player whom the camera last started behind.
  cubes::EntityId faced_{};
  float seconds_since_user_turned_ = 1000;
  float view_time_ = 0;
};

}  // namespace client
