// Every platform agrees on which names are the same, whichever utf8proc it links.
#include <doctest/doctest.h>
#include <utf8proc.h>

#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include "world/shared/text.hpp"

namespace cubes {
namespace {

std::string utf8(utf8proc_int32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(code, bytes.data());
  return {reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(length)};
}

// All other code points are unified ideographs, private or unassigned, and would only add time.
constexpr std::array<std::pair<utf8proc_int32_t, utf8proc_int32_t>, 3> hashed_ranges{
    {{0, 0x1FFFF}, {0x2F800, 0x2FA1F}, {0xE0000, 0xE0FFF}}};

// FNV-1a.
template <typename Function>
std::uint64_t hash_over_code_points(Function result_for) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const auto& [first, last] : hashed_ranges) {
    for (utf8proc_int32_t code = first; code <= last; ++code) {
      if (!utf8proc_codepoint_valid(code)) continue;

      const std::string result = result_for(utf8(code)) + '\n';
      for (const unsigned char byte : result) hash = (hash ^ byte) * 0x100000001B3;
    }
  }
  return hash;
}

// These hashes come from ICU 72 with utf8proc 2.8, which existing saves were made with. If a hash
// differs, fix the code and keep the hash.
TEST_CASE("code points are cleaned and compared as in Unicode 15.0") {
  // An accent on each side shows how the character combines and sorts.
  const auto key = [](const std::string& text) { return name_key("a\u0301" + text + "\u0323"); };
  // A mark is dropped after three others.
  const auto line = [](const std::string& text) {
    return clean_text(text + "a\u0301\u0301\u0301" + text, max_line_bytes);
  };

  CHECK(hash_over_code_points(key) == 9076278247564100860U);
  CHECK(hash_over_code_points(confusable_key) == 2893622371670021294U);
  CHECK(hash_over_code_points(clean_name) == 16965506673576195307U);
  CHECK(hash_over_code_points(line) == 4780121362266262539U);
}

TEST_CASE("a confusable letter is found under an accent and in a compatibility form") {
  CHECK(confusable_key("Zo\u0451") == confusable_key("Zo\u00EB"));
  CHECK(confusable_key("\uFF29an") == confusable_key("lan"));
  CHECK(confusable_key("Tom") == "torn");
}

TEST_CASE("a character newer than Unicode 15.0 has no case, decomposition or accent") {
  CHECK(name_key("A\uA7CB") == "a\uA7CB");
  CHECK(confusable_key("\uA7CB") != confusable_key("\u0264"));
  CHECK(name_key("\U0001CCD6") != "a");
  CHECK(name_key("\U000105D2\u0307") != name_key("\U000105C9"));

  CHECK(clean_name("a\u0897\u0897\u0897\u0897") == "a\u0897\u0897\u0897\u0897");
  CHECK(name_key("a\u0897\u0323") == "a\u0897\u0323");
}

TEST_CASE("a Unicode 15.0 mark is still a mark, even if a later version reclassifies it") {
  CHECK(clean_name("a\u0301\u0301\u0301\U0001171E") == "a\u0301\u0301\u0301");
}

TEST_CASE("Hangul composes as in utf8proc 2.8, which loses U+11A7 after an open syllable") {
  CHECK(name_key("\u1100\u1161\u11A8") == "\uAC01");
  CHECK(name_key("\uAC00\u11A7") == "\uAC00");
  CHECK(name_key("\uAC00\u200B\u11A7\u11A7\u11A8") == "\uAC01");
  CHECK(name_key("\uAC01\u11A7") == "\uAC01\u11A7");
}

TEST_CASE("text that is not UTF-8 is its own key") {
  CHECK(name_key("Tom\xFF") == "Tom\xFF");
  CHECK(confusable_key("Tom\xFF") == "Tom\xFF");
}

}  // namespace
}  // namespace cubes
