// Breaks text into lines, and puts each line's clusters in order from left to right.
#pragma once

#include <functional>

#include "client/text/shaping.hpp"

namespace client {

struct TextLayout {
  std::vector<std::vector<Cluster>> lines;
  /// Of the widest line.
  float width = 0;
};

struct LayoutOptions {
  bool bold = false;
  /// The greatest width of a line, or 0 to break only at newlines.
  float wrap = 0;
  /// A cluster's width, in the same unit as `wrap`.
  std::function<float(const Cluster&)> width_of;
};

/// Lines break at spaces and beside wide characters. A word that is longer than a line breaks
/// between clusters.
TextLayout lay_out(FontSet& fonts, std::string_view text, const LayoutOptions& options);

}  // namespace client
