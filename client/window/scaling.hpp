// Converts between pixels, screen coordinates and logical units, for high-DPI displays.
#pragma once

#include <glm/vec2.hpp>

namespace client {

/// The game draws and aims in pixels. GLFW gives window sizes and the pointer in screen
/// coordinates. The settings keep a logical size, which looks the same at any content scale.
///
/// Screen coordinates are pixels on X11 and Windows, and logical on Wayland and macOS.
struct Scaling {
  /// In screen coordinates. Both sizes may be zero while the window is minimised.
  glm::ivec2 window_size{};
  /// In pixels.
  glm::ivec2 framebuffer_size{};
  /// Pixels per logical unit.
  float content_scale = 1;

  [[nodiscard]] glm::vec2 screen_to_pixels(glm::vec2 point) const;
  [[nodiscard]] glm::ivec2 logical_to_screen(glm::ivec2 size) const;
  [[nodiscard]] glm::ivec2 logical_size() const;

  /// Pixels per UI layout unit. `user_scale` multiplies the content scale, but is reduced if the
  /// HUD would not fit the window.
  [[nodiscard]] float ui_scale(float user_scale) const;
};

}  // namespace client
