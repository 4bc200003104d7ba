#include "client/text/font_set.hpp"

#include <hb-ot.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <string>
#include <utility>

// The fonts are built in, so the program needs no file beside it. See cmake/embed.cmake.
extern "C" const char regular_font[], bold_font[];
extern "C" const int regular_font_size, bold_font_size;

namespace client {
namespace {

/// Unicode has no visible characters beyond its first four planes.
constexpr char32_t indexed_characters = 0x40000;
constexpr float regular_weight = 400;
/// The size of an em. Emoji are taller than their em, and Chinese needs all the pixels it can get.
constexpr int colour_em = units_per_line * 85 / 100;
constexpr int plain_em = units_per_line * 94 / 100;

hb_font_t* font_from(hb_blob_t* file) {
  hb_face_t* face = hb_face_create(file, 0);
  hb_font_t* result = hb_font_create(face);
  hb_face_destroy(face);
  hb_blob_destroy(file);
  return result;
}

bool is_in_colour(hb_font_t* candidate) {
  hb_face_t* face = hb_font_get_face(candidate);
  return hb_ot_color_has_png(face) != 0 || hb_ot_color_has_layers(face) != 0;
}

bool has_table(hb_font_t* candidate, hb_tag_t tag) {
  hb_blob_t* table = hb_face_reference_table(hb_font_get_face(candidate), tag);
  const bool found = hb_blob_get_length(table) > 0;
  hb_blob_destroy(table);
  return found;
}

bool family_contains(hb_font_t* candidate, std::initializer_list<std::string_view> words) {
  std::array<char, 100> name{};
  unsigned length = name.size();
  hb_ot_name_get_utf8(hb_font_get_face(candidate), HB_OT_NAME_ID_FONT_FAMILY, HB_LANGUAGE_INVALID,
                      &length, name.data());
  const std::string_view family{name.data(), length};
  return std::ranges::any_of(words, [&](auto word) { return family.find(word) != family.npos; });
}

// These would draw nothing, or the same glyph for many characters.
bool is_unusable(hb_font_t* candidate) {
  const bool has_gradients = has_table(candidate, HB_TAG('C', 'O', 'L', 'R')) ||
                             has_table(candidate, HB_TAG('S', 'V', 'G', ' '));
  return (has_gradients && !is_in_colour(candidate)) ||
         family_contains(candidate, {"LastResort", "Last Resort", "Blank"});
}

// Lower is better: upright, of regular weight and without serifs. Among equals the font with more
// glyphs wins, so that one font draws the whole of a script.
std::pair<float, int> rank_of(hb_font_t* candidate) {
  float penalty = std::abs(hb_style_get_value(candidate, HB_STYLE_TAG_WEIGHT) - regular_weight);
  if (hb_style_get_value(candidate, HB_STYLE_TAG_ITALIC) != 0) penalty += 500;
  if (family_contains(candidate, {"Serif", "Times", "Sun", "Song", "Ming", "Mincho", "Batang",
                                  "Mono", "Courier", "Unifont"})) {
    penalty += 150;
  }
  return {penalty, -static_cast<int>(hb_face_get_glyph_count(hb_font_get_face(candidate)))};
}

std::vector<std::filesystem::path> font_files_in(
    const std::vector<std::filesystem::path>& folders) {
  namespace fs = std::filesystem;
  constexpr auto options = fs::directory_options::skip_permission_denied |
                           fs::directory_options::follow_directory_symlink;
  constexpr int max_depth = 6;

  std::vector<fs::path> files;
  for (const fs::path& folder : folders) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry{folder, options, error}, end;
         entry != end && files.size() < FontSet::max_font_files; entry.increment(error)) {
      if (entry.depth() == max_depth) entry.disable_recursion_pending();
      std::string type = entry->path().extension().string();
      for (char& letter : type) letter = std::tolower(static_cast<unsigned char>(letter));
      const bool is_font = type == ".ttf" || type == ".otf" || type == ".ttc" || type == ".otc";
      if (is_font && entry->is_regular_file(error)) files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::string_view built_in_font(bool bold) {
  if (bold) return {bold_font, static_cast<std::size_t>(bold_font_size)};
  return {regular_font, static_cast<std::size_t>(regular_font_size)};
}

bool has_glyph(hb_font_t* font, char32_t code) {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(font, code, &glyph) != 0;
}

FontSet::FontSet(std::vector<std::filesystem::path> folders) : folders_{std::move(folders)} {
  for (const bool bold : {false, true}) {
    const std::string_view file = built_in_font(bold);
    hb_font_t* added = font_from(
        hb_blob_create(file.data(), file.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    built_in_.emplace_back(added, hb_font_destroy);

    // As in ImGui, which draws the ASCII characters, a line reaches from ascender to descender.
    hb_font_extents_t extents{};
    hb_font_get_h_extents(added, &extents);
    const int em = static_cast<int>(hb_face_get_upem(hb_font_get_face(added))) * units_per_line /
                   (extents.ascender - extents.descender);
    hb_font_set_scale(added, em, em);
  }
}

FontSet::~FontSet() {
  cancelled_ = true;
}

hb_font_t* FontSet::find(char32_t code, bool bold, bool prefer_colour) {
  if (hb_font_t* found = prefer_colour ? find_in(index_.colour, code) : nullptr) return found;
  if (has_glyph(built_in(bold), code)) return built_in(bold);
  if (has_glyph(built_in(false), code)) return built_in(false);
  if (hb_font_t* found = find_in(index_.plain, code)) return found;
  return find_in(index_.colour, code);
}

bool FontSet::update() {
  if (!search_.valid() || search_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) {
    return false;
  }
  index_ = search_.get();
  return true;
}

// HarfBuzz maps the file, so only the pages that are read take memory. A file that is not a font
// gives a font with no characters.
FontSet::Handle FontSet::open(const std::filesystem::path& file) {
  Handle opened{font_from(hb_blob_create_from_file(file.string().c_str())), hb_font_destroy};
  const hb_variation_t weight{HB_OT_TAG_VAR_AXIS_WEIGHT, regular_weight};
  hb_font_set_variations(opened.get(), &weight, 1);
  const int em = is_in_colour(opened.get()) ? colour_em : plain_em;
  hb_font_set_scale(opened.get(), em, em);
  return opened;
}

FontSet::Index FontSet::search() const {
  Index index{font_files_in(folders_)};
  index.plain.resize(indexed_characters);
  index.colour.resize(indexed_characters);

  std::vector<std::pair<float, int>> ranks;
  for (const std::filesystem::path& file : index.files) {
    if (cancelled_) break;
    const Handle candidate = open(file);
    ranks.push_back(rank_of(candidate.get()));
    if (is_unusable(candidate.get())) continue;

    const std::unique_ptr<hb_set_t, void (*)(hb_set_t*)> codes{hb_set_create(), hb_set_destroy};
    hb_face_collect_unicodes(hb_font_get_face(candidate.get()), codes.get());
    auto& table = is_in_colour(candidate.get()) ? index.colour : index.plain;
    hb_codepoint_t code = HB_SET_VALUE_INVALID;
    while (hb_set_next(codes.get(), &code) != 0 && code < indexed_characters) {
      std::uint16_t& best = table[code];
      if (best == 0 || ranks.back() < ranks[best - 1]) best = ranks.size();
    }
  }
  return index;
}

hb_font_t* FontSet::find_in(const std::vector<std::uint16_t>& table, char32_t code) {
  if (!std::exchange(search_started_, true)) {
    search_ = std::async(std::launch::async, [this] { return search(); });
  }
  if (code >= table.size() || table[code] == 0) return nullptr;

  const std::uint16_t file = table[code];
  if (!opened_.contains(file)) opened_.emplace(file, open(index_.files[file - 1]));
  // The file may have been removed or replaced since the search.
  hb_font_t* found = opened_.at(file).get();
  return has_glyph(found, code) ? found : nullptr;
}

}  // namespace client
