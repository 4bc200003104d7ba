#include "world/shared/text.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "world/shared/unicode/normalize.hpp"
#include "world/shared/unicode/tables.hpp"

namespace cubes {
namespace {

// Stacked accents spill into the lines above. No script needs more than this on one letter.
constexpr int max_combining_marks = 3;
// More spaces could wrap the rest of a line, so that it looks like a new chat line.
constexpr int max_consecutive_spaces = 2;
constexpr utf8proc_int32_t blank_braille = 0x2800;

// Colons and square brackets, the characters that normalize to them, and their closest lookalikes.
// The list is fixed, because a saved name must stay clean under any version of Unicode.
constexpr std::u32string_view line_punctuation =
    U":\u02D0\u02F8\u0589\u05C3\u16EC\u1803\u1809\u205A\u2236\u2A74\uA4FD\uA789\uFE13\uFE30\uFE55"
    U"\uFF1A[]\u2045\u2046\u27E6\u27E7\u298B\u298C\u3010\u3011\u3014\u3015\u301A\u301B\uFE47\uFE48"
    U"\uFF3B\uFF3D";

struct Character {
  /// Negative for a byte that is not UTF-8.
  utf8proc_int32_t code = -1;
  std::string_view bytes;
};

Character pop_character(std::string_view& text) {
  Character character;
  const auto* const bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  const auto length = utf8proc_iterate(bytes, std::ssize(text), &character.code);
  character.bytes = text.substr(0, std::max<utf8proc_ssize_t>(length, 1));
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_direction_control(utf8proc_int32_t code) {
  return code == 0x061C || code == 0x200E || code == 0x200F || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

bool becomes_space(utf8proc_int32_t code) {
  if (code < 0 || code == blank_braille || is_direction_control(code)) return true;
  if (!unicode::is_assigned(code)) return false;

  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZS ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

// Joiners and similar characters affect the text around them, but show nothing on their own.
bool is_invisible(utf8proc_int32_t code) {
  return unicode::is_assigned(code) && utf8proc_get_property(code)->ignorable != 0;
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (pop_character(text).code < 0) return false;
  }
  return true;
}

std::string clean_text(std::string_view text, std::size_t max_bytes) {
  std::string clean;
  std::size_t visible_bytes = 0;
  int marks = 0;
  int spaces = 0;

  while (!text.empty()) {
    Character next = pop_character(text);
    if (becomes_space(next.code)) next = {' ', " "};

    const bool blank = next.code == ' ' || is_invisible(next.code);
    if (blank && clean.empty()) continue;
    if (next.code == ' ' && spaces == max_consecutive_spaces) continue;
    if (unicode::is_mark(next.code)) {
      if (++marks > max_combining_marks) continue;
    } else if (!is_invisible(next.code)) {
      marks = 0;
      spaces = next.code == ' ' ? spaces + 1 : 0;
    }
    if (clean.size() + next.bytes.size() > max_bytes) break;

    clean += next.bytes;
    if (!blank ||
        (unicode::is_mark(next.code) && visible_bytes + next.bytes.size() == clean.size())) {
      visible_bytes = clean.size();
    }
  }

  clean.resize(visible_bytes);
  return clean;
}

std::vector<std::string> wrap_text(std::string_view text, std::size_t max_bytes) {
  std::vector<std::string> parts;
  for (std::string rest = clean_text(text); !rest.empty();) {
    std::size_t length = rest.size();
    if (length > max_bytes) length = rest.rfind(' ', max_bytes);
    if (length == std::string::npos) length = clean_text(rest, max_bytes).size();

    parts.push_back(clean_text(rest.substr(0, length)));
    rest = clean_text(rest.substr(std::max<std::size_t>(length, 1)));
  }
  return parts;
}

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

std::string clean_name(std::string_view name) {
  std::string plain;
  while (!name.empty()) {
    const Character next = pop_character(name);
    if (becomes_space(next.code) || line_punctuation.find(next.code) != std::u32string_view::npos) {
      if (!plain.ends_with(' ')) plain += ' ';
    } else if (!is_invisible(next.code)) {
      plain += next.bytes;
    }
  }
  return clean_text(plain, max_name_bytes);
}

std::string name_key(std::string_view name) {
  return is_utf8(name) ? unicode::nfkc_casefold(name) : std::string{name};
}

// Fold case last, because letters that look alike in upper case may differ in lower case.
std::string confusable_key(std::string_view name) {
  if (!is_utf8(name)) return std::string{name};
  return unicode::nfkc_casefold(unicode::skeleton(unicode::nfkc(name)));
}

}  // namespace cubes
