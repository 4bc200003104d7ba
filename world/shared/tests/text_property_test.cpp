// A property test of text cleaning, on random mixes of troublesome characters.
#include <doctest/doctest.h>

#include <array>

#include "net/base/random.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

// A few examples of each class of character that cleaning treats differently.
constexpr auto pieces = std::to_array<std::string_view>(
    {// Letters, digits and compatibility forms.
     "a", "Z", "0", "é", "ß", "界", "😀", "\uFB01", "\uFF1A",
     // Spaces, control characters and direction marks.
     " ", "\t", "\n", "\x1B", "\u0085", "\u00A0", "\u2028", "\u200F", "\u061C",
     // Marks, of which the last two are invisible.
     "\u0301", "\u0301\u0302", "\u20DD", "\uFE0F", "\u034F",
     // Invisible characters.
     "\u200B", "\u200D", "\uFEFF", "\u3164", "\u2800", "\u00AD",
     // Punctuation that could be mistaken for the game's own formatting.
     ":", "[", "]", "#", "%", "*",
     // Invalid UTF-8.
     "\xC3", "\x80", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80"});

std::string random_text(tickwire::Random& random) {
  // Use only a few pieces per text, so that long runs of one class occur.
  std::array<std::string_view, 5> subset;
  for (std::string_view& piece : subset) piece = pieces[random.between(0, pieces.size() - 1)];

  std::string text;
  for (std::int64_t remaining = random.between(0, 30); remaining > 0; --remaining) {
    text += subset[random.between(0, subset.size() - 1)];
  }
  return text;
}

TEST_CASE("cleaning a line or a name twice changes nothing") {
  tickwire::Random random{1};
  for (int round = 0; round < 50'000; ++round) {
    const std::string text = random_text(random);
    const std::size_t limit = random.between(0, 60);
    CAPTURE(text);
    CAPTURE(limit);

    const std::string line = clean_text(text, limit);
    REQUIRE(clean_text(line, limit) == line);
    REQUIRE((is_utf8(line) && line.size() <= limit));

    const std::string name = clean_name(text);
    REQUIRE(clean_name(name) == name);
    REQUIRE((is_utf8(name) && name.size() <= max_name_bytes));
  }
}

}  // namespace
}  // namespace cubes
