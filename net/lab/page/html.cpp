#include "net/lab/page/html.hpp"

#include <fmt/format.h>

#include "net/base/sanitize.hpp"

namespace tickwire::lab {
namespace {

constexpr std::size_t max_html_text_bytes = 4000;

constexpr std::string_view style_sheet = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2330; background: #fff;
       max-width: 960px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { font-size: 1.6em; margin-bottom: .2em }
h2 { font-size: 1.2em; margin-top: 1.8em; border-bottom: 1px solid #d5dae3 }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 2px 18px 2px 0; text-align: left; vertical-align: top; overflow-wrap: normal }
tr:nth-child(even) { background: #f4f6f9 }
.number { text-align: right; white-space: nowrap }
.good { color: #0a6b3d } .bad { color: #b3261e; font-weight: 600 } .note { color: #5a6475 }
tr.changed { background: #fff1c2; font-weight: 600 }
.result { font-size: 1.15em; font-weight: 600 }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr));
        gap: 0 24px }
figure { margin: 12px 0 } figcaption b { margin-right: 1em }
.key { margin-right: 1em; white-space: nowrap; font-size: 13px }
.key i { display: inline-block; width: 22px; border-top: 3px solid; margin: 0 5px 4px 0 }
.key i.dashed { border-top-style: dotted }
svg { width: 100%; display: block; font-size: 11px; fill: #5a6475 }
svg line { stroke: #e2e6ec } svg rect { fill: #6b4fbb; fill-opacity: .13 }
svg path { fill: none; stroke-width: 1.5; stroke-linejoin: round; stroke-linecap: round }
svg path.dashed { stroke-dasharray: 2 3 }
svg g line { stroke: #6b4fbb; stroke-opacity: .6 } svg g text { fill: #6b4fbb; font-weight: 600 }
)";

}  // namespace

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char letter : sanitize_line(text, max_html_text_bytes)) {
    if (std::string_view{"&<>\"'"}.find(letter) == std::string_view::npos) {
      escaped += letter;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return escaped;
}

std::string element(std::string_view tag, std::string_view text, std::string_view css_class) {
  const std::string attribute = css_class.empty() ? "" : fmt::format(" class='{}'", css_class);
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, escape_html(text));
}

std::string html_table(const std::vector<std::string>& headings, const std::vector<HtmlRow>& rows,
                       std::size_t text_columns) {
  const auto row_of = [&](std::string_view tag, const HtmlRow& row) {
    std::string html =
        row.css_class.empty() ? "<tr>" : fmt::format("<tr class='{}'>", row.css_class);
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      html += element(tag, row.cells[i], i < text_columns ? "" : "number");
    }
    return html + "</tr>\n";
  };

  std::string html = "<div class='scroll'><table>\n" + row_of("th", {headings});
  for (const HtmlRow& row : rows) html += row_of("td", row);
  return html + "</table></div>\n";
}

std::string html_page(std::string_view title, std::string_view body) {
  return fmt::format(
      "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
      "{}\n<style>{}</style>\n{}\n{}</html>\n",
      element("title", title), style_sheet, element("h1", title), body);
}

}  // namespace tickwire::lab
