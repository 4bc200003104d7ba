// The few pieces of HTML that the lab's pages are made of. A page has no script and loads nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tickwire::lab {

/// Makes any bytes safe as the text of an element or of a quoted attribute.
std::string escape_html(std::string_view text);

/// An element that holds `text`, escaped.
std::string element(std::string_view tag, std::string_view text, std::string_view css_class = {});

struct HtmlRow {
  /// Plain text.
  std::vector<std::string> cells;
  /// Empty, "good", "bad" or "changed".
  std::string_view css_class{};
};

/// The first `text_columns` are aligned left, and the others right.
std::string html_table(const std::vector<std::string>& headings, const std::vector<HtmlRow>& rows,
                       std::size_t text_columns = 1);

/// `title` is plain text, and `body` is HTML.
std::string html_page(std::string_view title, std::string_view body);

}  // namespace tickwire::lab
