#include "client/text/characters.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace client {

std::u32string to_utf32(std::string_view text) {
  std::u32string codes;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &code);
    codes += length > 0 ? static_cast<char32_t>(code) : replacement_character;
    text.remove_prefix(length > 0 ? length : 1);
  }
  return codes;
}

std::string to_utf8(std::u32string_view text) {
  std::string bytes;
  for (const char32_t code : text) {
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), encoded.data());
    bytes.append(encoded.begin(), encoded.begin() + length);
  }
  return bytes;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool is_combining_mark(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

bool is_ignorable(char32_t code) {
  return utf8proc_get_property(static_cast<utf8proc_int32_t>(code))->ignorable != 0;
}

bool is_wide(char32_t code) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)) == 2;
}

}  // namespace client
