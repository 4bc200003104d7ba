#include "client/window/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace client {
namespace {

/// The window size that the HUD needs at UI scale 1, in logical units.
constexpr glm::vec2 min_hud_size{800, 560};
/// Keeps the font atlas small enough for a texture.
constexpr float max_ui_scale = 4;

// Compares the two sizes instead of dividing them: a fractional scale rounds the framebuffer's
// size, so the ratio would not be exactly 1.
float screen_per_logical(const Scaling& scaling) {
  return scaling.window_size == scaling.framebuffer_size ? scaling.content_scale : 1;
}

}  // namespace

glm::vec2 Scaling::screen_to_pixels(glm::vec2 point) const {
  return point * glm::vec2{framebuffer_size} / glm::vec2{glm::max(window_size, 1)};
}

glm::ivec2 Scaling::logical_to_screen(glm::ivec2 size) const {
  return glm::round(glm::vec2{size} * screen_per_logical(*this));
}

glm::ivec2 Scaling::logical_size() const {
  return glm::round(glm::vec2{window_size} / screen_per_logical(*this));
}

float Scaling::ui_scale(float user_scale) const {
  // Rounded down to eighths, so that resizing the window rarely rebuilds the fonts.
  const glm::vec2 size_ratio = glm::vec2{logical_size()} / min_hud_size;
  const float scale_that_fits =
      std::max(std::floor(std::min(size_ratio.x, size_ratio.y) * 8) / 8, 0.5F);
  return std::min(content_scale * std::min(user_scale, scale_that_fits), max_ui_scale);
}

}  // namespace client
