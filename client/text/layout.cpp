#include "client/text/layout.hpp"

#include <algorithm>
#include <span>

#include "client/text/bidi.hpp"
#include "client/text/characters.hpp"

namespace client {
namespace {

bool may_break_between(char32_t before, char32_t after) {
  constexpr std::u32string_view never_first = U",.:;!?)]、。，．：；！？）」』ー";
  if (before == ' ' || after == ' ') return true;
  return (is_wide(before) || is_wide(after)) && never_first.find(after) == never_first.npos;
}

/// At least 1, unless there are no clusters.
std::size_t first_line_length(std::span<const Cluster> clusters, const LayoutOptions& options) {
  float width = 0;
  std::size_t last_break = 0;
  for (std::size_t i = 0; i < clusters.size() && options.wrap > 0; ++i) {
    if (i > 0 && may_break_between(clusters[i - 1].code, clusters[i].code)) last_break = i;
    width += options.width_of(clusters[i]);
    if (i > 0 && width > options.wrap) return last_break > 0 ? last_break : i;
  }
  return clusters.size();
}

void add_line(TextLayout& layout, std::span<const Cluster> clusters, const LayoutOptions& options) {
  std::vector<int> levels(clusters.size());
  std::ranges::transform(clusters, levels.begin(), &Cluster::level);

  std::vector<Cluster>& line = layout.lines.emplace_back();
  float width = 0;
  for (const std::size_t index : visual_order(levels)) {
    line.push_back(clusters[index]);
    width += options.width_of(line.back());
  }
  layout.width = std::max(layout.width, width);
}

void add_paragraph(TextLayout& layout, std::span<const Cluster> rest,
                   const LayoutOptions& options) {
  do {
    auto line = rest.first(first_line_length(rest, options));
    rest = rest.subspan(line.size());
    // The spaces at a break belong to neither line.
    while (!rest.empty() && !line.empty() && line.back().code == ' ') {
      line = line.first(line.size() - 1);
    }
    while (!rest.empty() && rest.front().code == ' ') rest = rest.subspan(1);
    add_line(layout, line, options);
  } while (!rest.empty());
}

}  // namespace

TextLayout lay_out(FontSet& fonts, std::string_view text, const LayoutOptions& options) {
  TextLayout layout;
  for (std::size_t first = 0; first <= text.size();) {
    const std::size_t last = std::min(text.find('\n', first), text.size());
    const std::u32string paragraph = to_utf32(text.substr(first, last - first));
    add_paragraph(layout, shape_paragraph(fonts, paragraph, options.bold), options);
    first = last + 1;
  }
  return layout;
}

}  // namespace client
