// Drawing primitives for the HUD. They draw over the scene and under ImGui's windows, and ignore
// the mouse. Text is never interpreted as a format string or as an ImGui id.
#pragma once

#include <imgui.h>

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <string>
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

/// `im` converts to ImGui's types, and `from_im` converts back.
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
  /// The fraction of the text's size that lies left of and above `at`: {0.5, 0.5} centres the text.
  glm::vec2 anchor{};
  /// The wrap width in pixels, or 0 for a single line.
  float wrap = 0;
};

ImDrawList& canvas();

glm::vec2 measure(std::string_view content, const Style& style = {});
/// The text, cut short with an ellipsis if it is wider than `width`.
std::string shortened(std::string_view content, Font face, float width);
/// Draws text with a shadow, to be readable on any background. `text`, `pill` and `keycap` return
/// the size that they drew.
glm::vec2 text(glm::vec2 at, std::string_view content, const Style& style = {});
/// Draws one line with no shadow, on any draw list. Unlike ImGui's AddText, it shows every script.
void text_on(ImDrawList& list, glm::vec2 at, std::string_view content, Font face, Colour colour);
/// Draws text on a rounded panel.
glm::vec2 pill(glm::vec2 at, std::string_view content, const Style& style = {});
glm::vec2 keycap(glm::vec2 at, std::string_view label);
glm::vec2 keycap_size(std::string_view label);

void panel(glm::vec2 at, glm::vec2 size, float opacity = 1);
void health_bar(glm::vec2 at, glm::vec2 size, float fraction, Colour full = palette::good);
/// `turn` is clockwise from up, in radians.
void arrow(glm::vec2 centre, float radius, float turn, Colour colour);

}  // namespace paint
}  // namespace client
