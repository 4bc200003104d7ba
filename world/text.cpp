#include "cubes/text.hpp"

#include <unicode/uspoof.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace cubes {
namespace {

// Stacked accents spill into the lines above. No script needs more than this on one letter.
constexpr int max_marks = 3;
// More could push the rest of a line to where the next one would start.
constexpr int max_spaces = 2;
constexpr utf8proc_int32_t blank_braille = 0x2800;

// Colons and square brackets, all that fold to one, and their nearest likenesses. The list is fixed
// since a saved name must stay clean under any version of Unicode.
constexpr std::u32string_view line_punctuation =
    U":\u02D0\u02F8\u0589\u05C3\u16EC\u1803\u1809\u205A\u2236\u2A74\uA4FD\uA789\uFE13\uFE30\uFE55"
    U"\uFF1A[]\u2045\u2046\u27E6\u27E7\u298B\u298C\u3010\u3011\u3014\u3015\u301A\u301B\uFE47\uFE48"
    U"\uFF3B\uFF3D";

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
  if (code < 0 || code == blank_braille || is_direction_control(code)) return true;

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

std::string folded(std::string_view text, int options) {
  constexpr int always = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_STABLE;

  utf8proc_uint8_t* bytes = nullptr;
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &bytes,
                                   static_cast<utf8proc_option_t>(always | options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner{bytes, &std::free};
  return length < 0 ? std::string{text} : std::string{bytes, bytes + length};
}

// As in Unicode's UTS #39.
std::string skeleton(const std::string& text) {
  static const icu::LocalUSpoofCheckerPointer checker = [] {
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUSpoofCheckerPointer opened{uspoof_open(&status)};
    if (U_FAILURE(status)) throw std::runtime_error{"ICU has no data on confusable characters"};
    return opened;
  }();

  // ICU measures only when it is given no buffer at all.
  const auto write = [&](char* into, std::int32_t room) {
    UErrorCode status = U_ZERO_ERROR;
    return uspoof_getSkeletonUTF8(checker.getAlias(), 0, text.data(), std::ssize(text), into, room,
                                  &status);
  };
  std::string out(write(nullptr, 0), '\0');
  if (!out.empty()) write(out.data(), std::ssize(out));
  return out;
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
  int spaces = 0;

  while (!text.empty()) {
    Character next = take_character(text);
    if (becomes_space(next.code)) next = {' ', " "};

    const bool blank = next.code == ' ' || is_invisible(next.code);
    if (blank && clean.empty()) continue;
    if (next.code == ' ' && spaces == max_spaces) continue;
    if (is_mark(next.code)) {
      if (++marks > max_marks) continue;
    } else if (!is_invisible(next.code)) {
      marks = 0;
      spaces = next.code == ' ' ? spaces + 1 : 0;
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
    if (becomes_space(next.code) || line_punctuation.find(next.code) != std::u32string_view::npos) {
      if (!plain.ends_with(' ')) plain += ' ';
    } else if (!is_invisible(next.code)) {
      plain += next.bytes;
    }
  }
  return clean_text(plain, max_name_bytes);
}

std::string name_key(std::string_view name) {
  return folded(name, UTF8PROC_CASEFOLD);
}

// Case goes last, since letters that are alike as capitals may differ as small ones.
std::string look_key(std::string_view name) {
  return name_key(skeleton(folded(name, 0)));
}

}  // namespace cubes
