#include "client/text/shaping.hpp"

#include <hb.h>

#include <algorithm>

#include "client/text/bidi.hpp"
#include "client/text/characters.hpp"

namespace client {
namespace {

constexpr char32_t emoji_selector = 0xFE0F;

/// Neighbouring characters with the same style are shaped together.
struct RunStyle {
  bool is_plain = false;
  hb_font_t* font = nullptr;
  int level = 0;
  hb_script_t script = HB_SCRIPT_COMMON;

  friend bool operator==(const RunStyle&, const RunStyle&) = default;
};

bool is_emoji(char32_t code, char32_t next) {
  return next == emoji_selector || (code >= 0x1F1E6 && code <= 0x1FAFF) ||
         (code >= 0x2300 && code <= 0x2BFF && is_wide(code));
}

RunStyle style_of(FontSet& fonts, char32_t code, char32_t next, bool bold, int level,
                  const RunStyle& previous) {
  const bool is_attached = is_ignorable(code) || is_combining_mark(code);
  if (is_attached && previous.font != nullptr &&
      (is_ignorable(code) || has_glyph(previous.font, code))) {
    return previous;
  }
  // Right-to-left text needs shaping even for ASCII, because its brackets are mirrored.
  if (code < 0x80 && level % 2 == 0 && next != emoji_selector && !is_combining_mark(next)) {
    return {.is_plain = true, .level = level};
  }

  hb_font_t* found =
      is_ignorable(code) ? fonts.built_in(bold) : fonts.find(code, bold, is_emoji(code, next));
  // Punctuation and the Arabic elongation mark take the script of the text before them.
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
  return {false, found, level, script == HB_SCRIPT_COMMON ? previous.script : script};
}

void shape_run(std::u32string_view text, std::size_t first, std::size_t last, const RunStyle& style,
               std::vector<Cluster>& clusters) {
  const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> owner{hb_buffer_create(),
                                                                   hb_buffer_destroy};
  hb_buffer_t* buffer = owner.get();
  // HarfBuzz gets the whole text, so that letters join across a change of font.
  hb_buffer_add_utf32(buffer, reinterpret_cast<const std::uint32_t*>(text.data()), text.size(),
                      first, last - first);
  const bool backwards = style.level % 2 == 1;
  hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_buffer_guess_segment_properties(buffer);
  // Kerning would give a letter many advances, and each would be cached as a separate glyph.
  const hb_feature_t no_kerning{HB_TAG('k', 'e', 'r', 'n'), 0, 0, HB_FEATURE_GLOBAL_END};
  hb_shape(style.font, buffer, &no_kerning, 1);

  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  const auto earlier = std::ssize(clusters);
  for (unsigned i = 0; i < count; ++i) {
    if (i == 0 || glyphs[i].cluster != glyphs[i - 1].cluster) {
      clusters.push_back({text[glyphs[i].cluster], style.level, false, {style.font}});
    }
    Shape& shape = clusters.back().shape;
    shape.glyphs.push_back(
        {glyphs[i].codepoint, shape.advance + positions[i].x_offset, positions[i].y_offset});
    shape.advance += positions[i].x_advance;
  }
  if (backwards) std::reverse(clusters.begin() + earlier, clusters.end());
}

Cluster unshaped_cluster(char32_t code, const RunStyle& style) {
  if (style.is_plain) return {code, style.level, true};
  // The box has two rows of digits: two in each, or three for a code point above U+FFFF.
  const int advance = units_per_line * (code > 0xFFFF ? 14 : 11) / 10;
  return {code, style.level, false, {nullptr, {{code}}, advance}};
}

}  // namespace

std::vector<Cluster> shape_paragraph(FontSet& fonts, std::u32string_view text, bool bold) {
  const std::vector<int> levels = bidi_levels(text);
  std::vector<RunStyle> styles;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char32_t next = i + 1 < text.size() ? text[i + 1] : 0;
    styles.push_back(
        style_of(fonts, text[i], next, bold, levels[i], i == 0 ? RunStyle{} : styles.back()));
  }

  std::vector<Cluster> clusters;
  for (std::size_t first = 0; first < text.size();) {
    const RunStyle& style = styles[first];
    std::size_t last = first + 1;
    if (style.font == nullptr) {
      clusters.push_back(unshaped_cluster(text[first], style));
    } else {
      while (last < text.size() && styles[last] == style) ++last;
      shape_run(text, first, last, style, clusters);
    }
    first = last;
  }
  for (Cluster& cluster : clusters) {
    cluster.shape.is_thickened = bold && cluster.shape.font != fonts.built_in(true);
  }
  return clusters;
}

}  // namespace client
