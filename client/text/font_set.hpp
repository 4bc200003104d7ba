// The fonts that text is drawn from: the two that are built in, and then the system's.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <future>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

struct hb_font_t;

namespace client {

/// Every font is scaled so that a line of text is this many units high.
inline constexpr int units_per_line = 1024;

/// The bytes of a built-in font's file.
std::string_view built_in_font(bool bold);

class FontSet {
 public:
  /// Further files in the font folders are ignored.
  static constexpr std::size_t max_font_files = 8192;

  explicit FontSet(std::vector<std::filesystem::path> folders);
  ~FontSet();

  /// The best font that has `code`, or null. The first character that the built-in fonts lack
  /// starts a search of the folders on another thread, and only `update` makes its result known.
  hb_font_t* find(char32_t code, bool bold, bool prefer_colour);
  [[nodiscard]] hb_font_t* built_in(bool bold) const { return built_in_.at(bold ? 1 : 0).get(); }

  /// True once, when the search has ended. `find` may then give other answers than before.
  bool update();

 private:
  using Handle = std::unique_ptr<hb_font_t, void (*)(hb_font_t*)>;

  /// Which file is best for each character. Both tables hold a position in `files`, counted from 1.
  struct Index {
    std::vector<std::filesystem::path> files;
    std::vector<std::uint16_t> plain;
    std::vector<std::uint16_t> colour;
  };

  static Handle open(const std::filesystem::path& file);
  [[nodiscard]] Index search() const;
  hb_font_t* find_in(const std::vector<std::uint16_t>& table, char32_t code);

  std::vector<std::filesystem::path> folders_;
  std::vector<Handle> built_in_;
  Index index_;
  std::map<std::uint16_t, Handle> opened_;
  bool search_started_ = false;
  std::atomic<bool> cancelled_{false};
  std::future<Index> search_;
};

bool has_glyph(hb_font_t* font, char32_t code);

}  // namespace client
