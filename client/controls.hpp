// Routes keyboard, mouse and gamepad input to the local players (seats) and their cameras.
#pragma once

#include <array>

#include "client/audio/mixer.hpp"
#include "client/scene/camera.hpp"
#include "client/session/world_view.hpp"
#include "client/window/window.hpp"

namespace client {

class PlayerControls {
 public:
  PlayerControls(Connection& connection, Window& window, const UserSettings& settings)
      : connection_{connection}, window_{window}, settings_{settings} {}
  ~PlayerControls() { window_.grab_pointer(false); }

  /// A mouse button must arrive as a key; see `mouse_key`.
  void handle_event(const InputEvent& event);
  /// Call when the game loses keyboard focus, because it would miss the key releases.
  void release_all();
  /// Positive steps zoom in.
  void zoom(float steps);

  /// Moves the cameras and updates each seat's aim. `pointer` is in pixels.
  void update(const WorldView& view, glm::vec2 pointer, float seconds);

  [[nodiscard]] const Camera& camera(int seat) const { return cameras_.at(seat); }
  [[nodiscard]] bool has_gamepad(int seat) const { return pad_of(seat).name.has_value(); }
  [[nodiscard]] std::vector<SoundListener> listeners(const WorldView& view) const;
  /// With two seats, the screen is split into left and right halves.
  [[nodiscard]] Viewport viewport(const WorldView& view, int seat) const;

 private:
  [[nodiscard]] const PadState& pad_of(int seat) const;

  Connection& connection_;
  Window& window_;
  const UserSettings& settings_;
  std::array<Camera, tickwire::max_seats> cameras_;
  /// Each player's `warp` counter as last seen. A change (a teleport) resets the camera's heading.
  std::array<std::optional<std::uint8_t>, tickwire::max_seats> seen_warps_;
};

}  // namespace client
