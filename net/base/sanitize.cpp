#include "net/base/sanitize.hpp"

#include <kj/encoding.h>

namespace tickwire {
namespace {

// Control characters, line breaks, and bidirectional formatting characters.
bool is_control_or_direction_mark(char32_t code_point) {
  return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0x9F) || code_point == 0x061C ||
         code_point == 0x200E || code_point == 0x200F ||
         (code_point >= 0x2028 && code_point <= 0x202E) ||
         (code_point >= 0x2066 && code_point <= 0x2069);
}

}  // namespace

std::string sanitize_line(std::string_view text, std::size_t max_bytes) {
  std::string line;
  for (char32_t code_point : kj::encodeUtf32({text.data(), text.size()})) {
    if (is_control_or_direction_mark(code_point)) code_point = U' ';
    if (code_point >= 0xD800 && code_point <= 0xDFFF) code_point = U'\uFFFD';
    const kj::String bytes = kj::decodeUtf32({&code_point, 1});
    if (line.size() + bytes.size() > max_bytes) break;
    line.append(bytes.begin(), bytes.size());
  }
  return line;
}

}  // namespace tickwire
