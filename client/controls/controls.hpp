// The cameras, and the input that turns and zooms them, for players and spectators alike.
#pragma once

#include <array>

#include "client/audio/mixer.hpp"
#include "client/scene/camera.hpp"
#include "client/session/world_view.hpp"
#include "client/window/window.hpp"

namespace client {

class Controls {
 public:
  Controls(Window& window, const UserSettings& settings) : window_{window}, settings_{settings} {}
  Controls(const Controls&) = delete;
  Controls& operator=(const Controls&) = delete;
  virtual ~Controls() { window_.grab_pointer(false); }

  /// A mouse button must arrive as a key; see `mouse_key`.
  void handle_event(const InputEvent& event);
  /// Call when the game loses keyboard focus, because it would miss the key releases.
  virtual void release_all() { window_.grab_pointer(false); }
  /// Positive steps zoom in.
  void zoom(float steps);

  /// Call once per frame, after the view's `refresh`. `pointer` is in pixels.
  virtual void update(const WorldView& view, glm::vec2 pointer, float seconds) = 0;

  [[nodiscard]] const Camera& camera(int seat) const { return cameras_.at(seat); }
  [[nodiscard]] bool has_gamepad(int seat) const { return pad_of(seat).name.has_value(); }
  [[nodiscard]] std::vector<SoundListener> listeners(const WorldView& view) const;
  /// With two seats, the screen is split into left and right halves.
  [[nodiscard]] Viewport viewport(const WorldView& view, int seat) const;

 protected:
  virtual void handle_key(KeyCode key, bool down) = 0;
  [[nodiscard]] virtual const PadState& pad_of(int seat) const;

  /// Zero unless the game has the gamepads.
  [[nodiscard]] glm::vec2 left_stick(int seat) const;
  /// Turns a seat's camera by the mouse, the right stick and `turning`, which is -1, 0 or 1, and
  /// moves it to the seat's body. Returns whether the user has turned it.
  bool move_camera(const WorldView& view, int seat, int turning, float seconds);

  Window& window_;
  const UserSettings& settings_;
  std::array<Camera, tickwire::max_seats> cameras_;
};

}  // namespace client
