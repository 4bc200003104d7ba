#include "client/ui/paint.hpp"

#include <algorithm>
#include <cmath>

#include "client/text/characters.hpp"

#include "world/shared/text.hpp"

namespace client {

ImU32 im(Colour colour, float opacity) {
  return ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, opacity});
}

namespace paint {

ImDrawList& canvas() {
  return *ImGui::GetBackgroundDrawList();
}

glm::vec2 measure(std::string_view content, const Style& style) {
  return unicode_text().measure(content, style.font, style.wrap);
}

std::string shortened(std::string_view content, Font face, float width) {
  std::string shown{content};
  for (std::size_t bytes = content.size(); bytes > 0 && measure(shown, {face}).x > width;) {
    shown = cubes::clean_text(content, --bytes) + "…";
  }
  return shown;
}

glm::vec2 text(glm::vec2 at, std::string_view content, const Style& style) {
  const glm::vec2 size = measure(content, style);
  const auto write = [&](glm::vec2 corner, const std::string& glyphs, ImU32 colour) {
    canvas().AddText(font(style.font), font_size(style.font), im(corner), colour, glyphs.c_str(),
                     nullptr, is_ascii(content) ? style.wrap : 0);
  };

  at = glm::round(at - size * style.anchor);
  write(at + std::ceil(font_size(style.font) / 20),
        unicode_text().shadow(content, style.font, style.wrap),
        im(palette::dark, 0.75F * style.opacity));
  write(at, unicode_text().drawable(content, style.font, style.wrap),
        im(style.colour, style.opacity));
  return size;
}

void text_on(ImDrawList& list, glm::vec2 at, std::string_view content, Font face, Colour colour) {
  list.AddText(font(face), font_size(face), im(at), im(colour),
               unicode_text().drawable(content, face).c_str());
}

glm::vec2 pill(glm::vec2 at, std::string_view content, const Style& style) {
  const glm::vec2 margin = px(12, 6);
  const glm::vec2 size = measure(content, style) + margin * 2.0F;
  at -= size * style.anchor;
  panel(at, size, style.opacity);

  Style inside = style;
  inside.anchor = {};
  text(at + margin, content, inside);
  return size;
}

glm::vec2 keycap_size(std::string_view label) {
  return {std::max(px(19), measure(label, {Font::small}).x + px(10)), px(19)};
}

glm::vec2 keycap(glm::vec2 at, std::string_view label) {
  const glm::vec2 size = keycap_size(label);
  canvas().AddRectFilled(im(at), im(at + size), im(palette::text, 0.22F), px(4));
  text(at + size / 2.0F, label, {.font = Font::small, .anchor = {0.5F, 0.5F}});
  return size;
}

void panel(glm::vec2 at, glm::vec2 size, float opacity) {
  canvas().AddRectFilled(im(at), im(at + size), im(palette::dark, 0.68F * opacity), px(10));
}

void health_bar(glm::vec2 at, glm::vec2 size, float fraction, Colour full) {
  const float corner = size.y / 2;
  canvas().AddRectFilled(im(at - px(1)), im(at + size + px(1)), im(palette::dark, 0.8F), corner);
  if (fraction <= 0) return;

  const glm::vec2 filled{size.x * std::min(fraction, 1.0F), size.y};
  canvas().AddRectFilled(im(at), im(at + filled), im(fraction < 0.3F ? palette::bad : full),
                         corner);
}

void arrow(glm::vec2 centre, float radius, float turn, Colour colour) {
  const auto point = [&](float angle, float reach) {
    return im(centre + glm::vec2{std::sin(turn + angle), -std::cos(turn + angle)} * radius * reach);
  };
  // The arrow is concave. Starting at the notch keeps the triangle fan inside the outline.
  const std::array outline{point(0, -0.4F), point(-2.5F, 1), point(0, 1), point(2.5F, 1)};
  canvas().AddConvexPolyFilled(outline.data(), outline.size(), im(colour));
  canvas().AddPolyline(outline.data(), outline.size(), im(palette::dark, 0.8F), ImDrawFlags_Closed,
                       px(1));
}

}  // namespace paint
}  // namespace client
