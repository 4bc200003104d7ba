// Locale-independent parsing of a floating-point number.
#pragma once

#include <algorithm>
#include <charconv>
#include <locale>
#include <memory>
#include <sstream>
#include <string>
#include <string_view>

namespace tickwire {

/// Like std::from_chars, which Apple's library lacks for doubles, but accepts only finite numbers.
inline std::from_chars_result parse_double(std::string_view text, double& value) {
  const auto after = [text](std::size_t at, std::string_view one_of) {
    return at < text.size() && one_of.find(text[at]) != std::string_view::npos ? at + 1 : at;
  };
  const auto after_digits = [text](std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at), text.size());
  };

  // Find the number's end first, or the stream may read a unit's letters as part of the number.
  std::size_t end = after_digits(after(after_digits(after(0, "-")), "."));
  if (const std::size_t sign = after(end, "eE"); sign > end) {
    const std::size_t exponent = after(sign, "+-");
    if (after_digits(exponent) > exponent) end = after_digits(exponent);
  }

  std::istringstream in{std::string{text.substr(0, end)}};
  in.imbue(std::locale::classic());
  if (double read = 0; in >> read) {
    value = read;
    return {text.data() + end, std::errc{}};
  }
  return {std::to_address(text.begin()), std::errc::invalid_argument};
}

}  // namespace tickwire
