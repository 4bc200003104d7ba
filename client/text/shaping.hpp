// Turns characters into positioned glyphs: picks a font for each, and has HarfBuzz join letters,
// place marks and combine emoji.
#pragma once

#include <compare>
#include <string_view>
#include <vector>

#include "client/text/font_set.hpp"

namespace client {

/// The glyphs that draw one letter with its marks, one ligature or one emoji. Lengths are in
/// `units_per_line`.
struct Shape {
  struct Glyph {
    /// If `font` is null, this is the character that no font has.
    std::uint32_t id = 0;
    int x = 0;
    int y = 0;

    friend auto operator<=>(const Glyph&, const Glyph&) = default;
  };

  hb_font_t* font = nullptr;
  std::vector<Glyph> glyphs;
  int advance = 0;
  /// Imitates bold, which is not looked for among the system's fonts.
  bool is_thickened = false;

  friend auto operator<=>(const Shape&, const Shape&) = default;
};

struct Cluster {
  /// The first of the cluster's characters.
  char32_t code = 0;
  /// From `bidi_levels`.
  int level = 0;
  /// An ASCII character that needs no shaping. Its `shape` is empty.
  bool is_plain = false;
  Shape shape;
};

/// The clusters are in the order of the text, not yet in the order in which they are drawn.
std::vector<Cluster> shape_paragraph(FontSet& fonts, std::u32string_view text, bool bold);

}  // namespace client
