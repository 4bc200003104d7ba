// Gives the keyboard and the mouse to the seats and their cameras.
#pragma once

#include <array>

#include "client/scene/camera.hpp"
#include "client/session/world_view.hpp"
#include "client/window/window.hpp"

namespace client {

class PlayerControls {
 public:
  PlayerControls(Connection& connection, Window& window, const UserSettings& settings)
      : connection_{connection}, window_{window}, settings_{settings} {}
  ~PlayerControls() { window_.grab_pointer(false); }

  void handle_event(const InputEvent& event);
  /// For when the keyboard goes elsewhere, and releases would be missed.
  void release_all();
  /// Positive is nearer.
  void zoom(float steps);

  /// Moves the cameras, and tells the latches where the seats aim. `pointer` is in pixels.
  void update(const WorldView& view, glm::vec2 pointer, float seconds);

  [[nodiscard]] const Camera& camera(int seat) const { return cameras_.at(seat); }
  /// Side by side when there are two seats.
  [[nodiscard]] Viewport viewport(const WorldView& view, int seat) const;

 private:
  Connection& connection_;
  Window& window_;
  const UserSettings& settings_;
  std::array<Camera, tickwire::max_seats> cameras_;
  /// Of each seat's player when its camera was last pointed for it.
  std::array<std::optional<std::uint8_t>, tickwire::max_seats> seen_warps_;
};

}  // namespace client
