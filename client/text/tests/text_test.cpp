// Ordering, shaping, wrapping and drawing text in many scripts.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "cli/platform/process.hpp"
#include "client/text/bidi.hpp"
#include "client/text/characters.hpp"
#include "client/text/glyph_image.hpp"
#include "client/text/layout.hpp"
#include "client/text/stand_ins.hpp"
#include "net/testing/scratch_folder.hpp"

using namespace client;

namespace {

/// Fonts whose search has ended.
struct SearchedFonts : FontSet {
  explicit SearchedFonts(std::vector<std::filesystem::path> folders = {})
      : FontSet{std::move(folders)} {
    find(U'漢', false, false);
    while (!update()) std::this_thread::yield();
  }

  /// Every cluster is one unit wide.
  std::vector<std::string> lines(std::string_view text, float wrap = 0) {
    std::vector<std::string> result;
    const LayoutOptions options{.wrap = wrap, .width_of = [](const Cluster&) { return 1.0F; }};
    for (const auto& line : lay_out(*this, text, options).lines) {
      std::u32string codes;
      for (const Cluster& cluster : line) codes += cluster.code;
      result.push_back(to_utf8(codes));
    }
    return result;
  }

  std::vector<Shape> shapes(std::u32string_view text) {
    std::vector<Shape> result;
    for (const Cluster& cluster : shape_paragraph(*this, text, false)) {
      result.push_back(cluster.shape);
    }
    return result;
  }
};

using Lines = std::vector<std::string>;

/// Upper-case letters stand for Hebrew ones, so that the tests read the same in any editor.
std::string displayed(std::string_view typed) {
  std::u32string text = to_utf32(typed);
  std::u32string hebrew = text;
  for (char32_t& code : hebrew) code += code >= 'A' && code <= 'Z' ? 0x5D0 - 'A' : 0;

  std::u32string shown;
  for (const std::size_t index : visual_order(bidi_levels(hebrew))) shown += text[index];
  return to_utf8(shown);
}

std::vector<std::uint8_t> opacities(const Shape& shape, float size = 13) {
  std::vector<std::uint8_t> result;
  for (const glm::u8vec4 pixel : draw_shape(shape, size).pixels) result.push_back(pixel.a);
  return result;
}

}  // namespace

TEST_CASE("right-to-left words are reversed, and the numbers among them are not") {
  CHECK(displayed("ann: ABC DEF") == "ann: FED CBA");
  CHECK(displayed("ann: ABC 12.5% DEF ok") == "ann: FED 12.5% CBA ok");
  CHECK(displayed("ABC: bob: hello!") == "CBA: bob: hello!");
  CHECK(displayed("ABC: DEF!") == "!FED :CBA");
  CHECK(displayed("* ABC") == "* CBA");
  CHECK(displayed("ABC 1-2") == "1-2 CBA");
  CHECK(displayed("plain 12, text") == "plain 12, text");
  CHECK(displayed("").empty());
}

TEST_CASE("a right-to-left paragraph wraps with its first words on the first line") {
  CHECK(SearchedFonts{}.lines("\u05D0\u05D1 \u05D2\u05D3", 3) ==
        Lines{"\u05D1\u05D0", "\u05D3\u05D2"});
}

TEST_CASE("lines break at spaces, between Chinese characters and inside a word that is too long") {
  SearchedFonts fonts;
  CHECK(fonts.lines("é two  three", 6) == Lines{"é two", "three"});
  CHECK(fonts.lines("a 你好世界。", 5) == Lines{"a 你好世", "界。"});
  CHECK(fonts.lines("你好世界。", 4) == Lines{"你好世", "界。"});
  CHECK(fonts.lines("ééééé", 2) == Lines{"éé", "éé", "é"});
  CHECK(fonts.lines("é\n\nb") == Lines{"é", "", "b"});
  CHECK(fonts.lines("éé", 0.5F) == Lines{"é", "é"});
  CHECK(fonts.lines("a\xFF") == Lines{"a\uFFFD"});
}

TEST_CASE("Arabic letters join, with no font but the built-in one") {
  SearchedFonts fonts;
  const auto word = fonts.shapes(U"\u0628\u0628\u0628");
  const auto alone = fonts.shapes(U"\u0628");

  CHECK(std::set{word.at(0), word.at(1), word.at(2), alone.at(0)}.size() == 4);
}

TEST_CASE("brackets are mirrored in right-to-left text") {
  SearchedFonts fonts;
  const auto opening = fonts.shapes(U"\u05D0(").at(1);
  const auto closing = fonts.shapes(U")\u0301").at(0);

  CHECK(opening.glyphs.at(0).id == closing.glyphs.at(0).id);
}

TEST_CASE("characters that no font has all look different") {
  SearchedFonts fonts;
  std::set<std::vector<std::uint8_t>> looks;
  for (char32_t low = 0; low < 256; ++low) {
    for (const char32_t block : {0x4E00, 0xAC00, 0x24E00}) {
      looks.insert(opacities(fonts.shapes(std::u32string(1, block + low)).at(0)));
    }
  }
  CHECK(looks.size() == 3 * 256);
}

TEST_CASE("a font is found in a subfolder, among damaged files") {
  tickwire::testing::ScratchFolder folder;
  create_directory(folder.path / "more");
  folder.write("empty.ttf", "");
  folder.write("cut.ttf", built_in_font(true).substr(0, 300));
  // Only the bold font has the mathematical bold letters.
  constexpr char32_t bold_a = 0x1D5D4;
  CHECK(SearchedFonts{{folder.path, folder.path / "missing"}}.find(bold_a, false, false) ==
        nullptr);

  folder.write("more/Bold.TTF", built_in_font(true));
  CHECK(SearchedFonts{{folder.path}}.find(bold_a, false, false) != nullptr);
}

TEST_CASE("the system's fonts draw Chinese, Japanese, Korean, Thai and emoji") {
  SearchedFonts fonts{cli::font_folders()};
  for (const char32_t code : std::u32string_view{U"漢か한ก😀"}) {
    INFO("no font has " << to_utf8({&code, 1}) << "; see the test group of scripts/packages.txt");
    const Shape shape = fonts.shapes({&code, 1}).at(0);
    REQUIRE(shape.font != nullptr);

    const GlyphImage image = draw_shape(shape, 20);
    CHECK(image.in_colour == (code == U'😀'));
    CHECK((image.size.y >= 8 && image.size.y <= 22));
    CHECK((image.offset.y < -8 && image.offset.y + image.size.y >= -1));
  }

  for (const std::u32string_view sequence : {U"👍🏽", U"🇯🇵", U"👩\u200D🚀", U"1\uFE0F\u20E3"}) {
    const auto shapes = fonts.shapes(sequence);
    REQUIRE(shapes.size() == 1);
    CHECK(shapes[0].glyphs.size() == 1);
  }
}

TEST_CASE("any text passes through a 16-bit text field unchanged") {
  StandIns stand_ins;
  const std::string text = "pass🔑\uA000\uE000漢🔑𠀀";
  const std::string encoded = stand_ins.encode(text);

  CHECK(std::ranges::max(to_utf32(encoded)) < first_private_code);
  CHECK(stand_ins.decode(encoded) == text);
}

TEST_CASE("when the stand-ins run out, those in use keep their meaning") {
  StandIns stand_ins;
  const char32_t key = stand_ins.encode(U'🔑');
  for (char32_t i = 1; i < StandIns::max_characters; ++i) stand_ins.encode(0x20000 + i);

  CHECK(stand_ins.encode(U'😀') == replacement_character);
  CHECK(stand_ins.decode(key) == U'🔑');
}
