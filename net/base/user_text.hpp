// Helpers for text that a user typed or saved in a file.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace tickwire {

inline constexpr std::string_view whitespace = " \t\r\n\v\f";

/// Removes a byte order mark, and whitespace at either end.
inline std::string_view trim_user_text(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());

  const std::size_t first = text.find_first_not_of(whitespace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(whitespace) - first + 1);
}

/// Whether the text starts with UTF-16's byte order mark, as files from Windows PowerShell do.
inline bool starts_as_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

inline std::string ascii_lowercase(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

/// Empty unless the whole text is a decimal number that fits the type.
template <typename Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer number{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Quotes text for an error message. Truncates it, and escapes every byte that is not printable
/// ASCII, so that a no-break space is visible.
inline std::string quote_user_text(std::string_view text) {
  constexpr std::size_t max_bytes = 60;
  constexpr std::string_view hex = "0123456789abcdef";

  std::string shown = "'";
  for (const unsigned char byte : text.substr(0, max_bytes)) {
    if (byte >= ' ' && byte <= '~') {
      shown += static_cast<char>(byte);
    } else {
      shown += {'\\', 'x', hex[byte >> 4], hex[byte & 15]};
    }
  }
  return shown + (text.size() > max_bytes ? "...'" : "'");
}

}  // namespace tickwire
