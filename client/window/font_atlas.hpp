// ImGui's fonts, and the glyphs that are added to them while the window runs.
#pragma once

#include <glm/vec2.hpp>

#include "client/text/glyph_image.hpp"

struct ImFont;

namespace client {

enum class Font { body, small, bold, heading, title };
ImFont* font(Font which);
float font_size(Font which);

/// Converts a length at UI scale 1 to pixels at the current scale.
float px(float length);

class FontAtlas {
 public:
  static constexpr int max_added_glyphs = 6000;

  /// These two discard the added glyphs. Call them between frames.
  void load(float scale);
  void remove_added();

  static bool has(Font which, char32_t code);
  /// `code` must be below U+10000. Returns false if the atlas is full.
  bool add(Font which, char32_t code, const GlyphImage& image, float advance);

 private:
  bool store(Font which, char32_t code, const GlyphImage& image, float advance);

  float scale_ = 1;
  int added_ = 0;

  // Before version 1.92, ImGui's texture cannot grow. So a part of it is reserved, and is filled in
  // rows.
  struct ReservedArea {
    glm::ivec2 corner{};
    glm::ivec2 size{};
    glm::ivec2 next{};
    int row_height = 0;
    std::vector<int> built_glyphs;
  };
  ReservedArea reserved_;
};

}  // namespace client
