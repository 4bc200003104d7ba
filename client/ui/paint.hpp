// Draws the HUD: over the scene, under ImGui's windows, and deaf to the mouse. No text here is
// ever read as a format or as an id.
#pragma once

#include <imgui.h>

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <string_view>

#include "client/scene/colour.hpp"
#include "client/window/gui.hpp"

namespace client {

namespace palette {
inline const Colour text = rgb(0xF5F5EE);
inline const Colour muted = rgb(0xB4BFD0);
inline const Colour gold = rgb(0xFFC747);
inline const Colour good = rgb(0x6FDC7A);
inline const Colour bad = rgb(0xFF7466);
inline const Colour dark = rgb(0x121726);
}  // namespace palette

inline ImVec2 im(glm::vec2 point) {
  return {point.x, point.y};
}
inline glm::vec2 from_im(ImVec2 point) {
  return {point.x, point.y};
}
inline glm::vec2 px(float x, float y) {
  return {px(x), px(y)};
}
ImU32 im(Colour colour, float opacity = 1);

namespace paint {

struct Style {
  Font font = Font::body;
  Colour colour = palette::text;
  float opacity = 1;
  /// The share of the text's size that lies left of and above the point: {0.5, 0.5} centres it.
  glm::vec2 anchor{};
  /// In pixels. 0 keeps it on one line.
  float wrap = 0;
};

ImDrawList& canvas();

glm::vec2 measure(std::string_view content, const Style& style = {});
/// With a shadow, to be read on any ground. These give their size.
glm::vec2 text(glm::vec2 at, std::string_view content, const Style& style = {});
/// On a panel of its own.
glm::vec2 pill(glm::vec2 at, std::string_view content, const Style& style = {});
glm::vec2 keycap(glm::vec2 at, std::string_view label);
glm::vec2 keycap_size(std::string_view label);

void panel(glm::vec2 at, glm::vec2 size, float opacity = 1);
void health_bar(glm::vec2 at, glm::vec2 size, float fraction, Colour full = palette::good);
/// `turn` is clockwise from up, in radians.
void arrow(glm::vec2 centre, float radius, float turn, Colour colour);

}  // namespace paint
}  // namespace client
