#include "net/base/sanitize.hpp"

#include <kj/encoding.h>

namespace tickwire {
namespace {

// Controls, line breaks, and the marks that turn the direction of the text that follows.
bool is_control_or_direction_mark(char32_t letter) {
  return letter < 0x20 || (letter >= 0x7F && letter <= 0x9F) || letter == 0x061C ||
         letter == 0x200E || letter == 0x200F || (letter >= 0x2028 && letter <= 0x202E) ||
         (letter >= 0x2066 && letter <= 0x2069);
}

}  // namespace

std::string sanitize_line(std::string_view text, std::size_t max_bytes) {
  std::string line;
  for (char32_t letter : kj::encodeUtf32({text.data(), text.size()})) {
    if (is_control_or_direction_mark(letter)) letter = U' ';
    if (letter >= 0xD800 && letter <= 0xDFFF) letter = U'\uFFFD';
    const kj::String bytes = kj::decodeUtf32({&letter, 1});
    if (line.size() + bytes.size() > max_bytes) break;
    line.append(bytes.begin(), bytes.size());
  }
  return line;
}

}  // namespace tickwire
