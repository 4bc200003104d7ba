// Prepares text in any script for ImGui, which by itself only draws one glyph after another from
// one font. Each shaped cluster becomes a glyph in the font atlas, under a private character code.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "client/text/layout.hpp"
#include "client/text/stand_ins.hpp"
#include "client/window/font_atlas.hpp"

namespace client {

class UnicodeText {
 public:
  static constexpr std::size_t max_cached_layouts = 512;

  UnicodeText();

  /// Reloads the fonts if `scale` has changed, and empties the atlas if it is full.
  void start_frame(float scale);

  /// `wrap` is the greatest width in pixels, or 0 for no limit. This loads no glyphs.
  glm::vec2 measure(std::string_view text, Font face, float wrap = 0);
  /// What to give ImGui in place of `text`, during this frame. ASCII text is returned as it is, for
  /// ImGui to wrap. Other text is already broken into lines.
  std::string drawable(std::string_view text, Font face, float wrap = 0);
  /// Like `drawable`, with blanks in place of emoji, whose colours ImGui cannot darken.
  std::string shadow(std::string_view text, Font face, float wrap = 0);

  /// Every text that enters or leaves one of ImGui's text fields must pass through these.
  StandIns& stand_ins() { return stand_ins_; }
  /// Loads a glyph for each character of a field's text, as encoded by `stand_ins`.
  void load_field_glyphs(std::string_view encoded, Font face);

 private:
  struct LoadedShape {
    char32_t code = 0;
    bool in_colour = false;
  };

  const TextLayout& layout_of(std::string_view text, Font face, float wrap);
  std::string encode(std::string_view text, Font face, float wrap, bool is_shadow);
  LoadedShape load(const Shape& shape, Font face);

  FontSet fonts_;
  FontAtlas atlas_;
  StandIns stand_ins_;
  std::map<std::tuple<Font, float, std::string>, TextLayout> layouts_;
  std::map<Font, std::map<Shape, LoadedShape>> shapes_;
  char32_t next_code_ = first_private_code;
  float scale_ = 0;
  bool atlas_is_full_ = false;
  double emptied_at_ = 0;
};

}  // namespace client
