// Lets ImGui's text fields, whose characters have 16 bits, hold any character. One that does not
// fit is replaced by a stand-in that does, and is restored when the text leaves the field.
#pragma once

#include <string>
#include <string_view>

namespace client {

/// The private use area, in which the window's fonts keep the glyphs of shaped text.
inline constexpr char32_t first_private_code = 0xE000;
inline constexpr char32_t last_private_code = 0xF8FF;

class StandIns {
 public:
  /// With this many in use, a further character becomes U+FFFD.
  static constexpr std::size_t max_characters = 1024;

  char32_t encode(char32_t code);
  [[nodiscard]] char32_t decode(char32_t code) const;
  std::string encode(std::string_view text);
  [[nodiscard]] std::string decode(std::string_view text) const;

  [[nodiscard]] std::size_t size() const { return originals_.size(); }

 private:
  std::u32string originals_;
};

}  // namespace client
