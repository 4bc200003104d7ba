#include "cubes/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace cubes {
namespace {

// Stacked accents spill into the lines above. No script needs more than this on one letter.
constexpr int max_marks = 3;

struct Character {
  /// Negative for a byte that is not UTF-8.
  utf8proc_int32_t code = -1;
  std::string_view bytes;
};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

Character take_character(std::string_view& text) {
  Character character;
  const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &character.code);
  character.bytes = text.substr(0, std::max<utf8proc_ssize_t>(length, 1));
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_direction_control(utf8proc_int32_t code) {
  return code == 0x061C || code == 0x200E || code == 0x200F || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

bool becomes_space(utf8proc_int32_t code) {
  if (code < 0 || is_direction_control(code)) return true;

  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZS ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

bool is_mark(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
}

// Joiners and the like shape the text around them, but alone they show nothing.
bool is_invisible(utf8proc_int32_t code) {
  return utf8proc_get_property(code)->ignorable != 0;
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text).code < 0) return false;
  }
  return true;
}

std::string clean_text(std::string_view text, std::size_t max_bytes) {
  std::string clean;
  std::size_t visible_bytes = 0;
  int marks = 0;

  while (!text.empty()) {
    Character next = take_character(text);
    if (becomes_space(next.code)) next = {' ', " "};

    const bool blank = next.code == ' ' || is_invisible(next.code);
    if (blank && clean.empty()) continue;
    if (is_mark(next.code)) {
      if (++marks > max_marks) continue;
    } else if (!is_invisible(next.code)) {
      marks = 0;
    }
    if (clean.size() + next.bytes.size() > max_bytes) break;

    clean += next.bytes;
    if (!blank || (is_mark(next.code) && visible_bytes + next.bytes.size() == clean.size())) {
      visible_bytes = clean.size();
    }
  }

  clean.resize(visible_bytes);
  return clean;
}

std::string clean_name(std::string_view name) {
  std::string plain;
  while (!name.empty()) {
    const Character next = take_character(name);
    if (becomes_space(next.code) || next.code == ':' || next.code == '[' || next.code == ']') {
      if (!plain.ends_with(' ')) plain += ' ';
    } else if (!is_invisible(next.code)) {
      plain += next.bytes;
    }
  }
  return clean_text(plain, max_name_bytes);
}

std::string name_key(std::string_view name) {
  constexpr auto folding = static_cast<utf8proc_option_t>(
      UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_STABLE);

  utf8proc_uint8_t* folded = nullptr;
  const auto length = utf8proc_map(bytes_of(name), std::ssize(name), &folded, folding);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner{folded, &std::free};
  return length < 0 ? std::string{name} : std::string{folded, folded + length};
}

}  // namespace cubes
