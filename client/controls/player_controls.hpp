// Routes keyboard, mouse and gamepad input to the local players (seats).
#pragma once

#include "client/controls/controls.hpp"

namespace client {

class PlayerControls final : public Controls {
 public:
  PlayerControls(Connection& connection, Window& window, const UserSettings& settings);

  void release_all() override;
  /// Moves the cameras and updates each seat's aim.
  void update(const WorldView& view, glm::vec2 pointer, float seconds) override;

 private:
  void handle_key(KeyCode key, bool down) override;

  Connection& connection_;
  /// Each player's `warp` counter as last seen. A change (a teleport) resets the camera's heading.
  std::array<std::optional<std::uint8_t>, tickwire::max_seats> seen_warps_;
};

}  // namespace client
