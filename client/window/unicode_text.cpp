#include "client/window/unicode_text.hpp"

#include <imgui.h>

#include <cmath>

#include "cli/platform/process.hpp"
#include "client/text/characters.hpp"

namespace client {
namespace {

static_assert(first_private_code + FontAtlas::max_added_glyphs <= last_private_code);

/// If one screen needs more glyphs than the atlas holds, they are not all drawn again every frame.
constexpr double min_seconds_between_emptying = 1;

float advance_in_pixels(const Shape& shape, Font face) {
  return std::round(static_cast<float>(shape.advance) * font_size(face) / units_per_line);
}

glm::vec2 size_in_imgui(std::string_view text, Font face, float wrap) {
  if (text.empty()) return {0, font_size(face)};
  const ImVec2 size = font(face)->CalcTextSizeA(font_size(face), FLT_MAX, wrap, text.data(),
                                                text.data() + text.size());
  return {size.x, size.y};
}

}  // namespace

UnicodeText::UnicodeText() : fonts_{cli::font_folders()} {}

void UnicodeText::start_frame(float scale) {
  const bool found_fonts = fonts_.update();
  const bool needs_room =
      atlas_is_full_ && ImGui::GetTime() > emptied_at_ + min_seconds_between_emptying;
  // A field keeps its stand-ins for as long as it is being edited.
  const bool frees_stand_ins =
      stand_ins_.size() > StandIns::max_characters / 2 && !ImGui::GetIO().WantTextInput;
  if (scale == scale_ && !found_fonts && !needs_room && !frees_stand_ins) return;

  if (scale == scale_) {
    atlas_.remove_added();
  } else {
    atlas_.load(scale);
  }
  if (frees_stand_ins) stand_ins_ = {};
  layouts_.clear();
  shapes_.clear();
  next_code_ = first_private_code;
  scale_ = scale;
  atlas_is_full_ = false;
  emptied_at_ = ImGui::GetTime();
}

glm::vec2 UnicodeText::measure(std::string_view text, Font face, float wrap) {
  if (is_ascii(text)) return size_in_imgui(text, face, wrap);
  const TextLayout& layout = layout_of(text, face, wrap);
  return {layout.width, static_cast<float>(layout.lines.size()) * font_size(face)};
}

std::string UnicodeText::drawable(std::string_view text, Font face, float wrap) {
  return encode(text, face, wrap, false);
}

std::string UnicodeText::shadow(std::string_view text, Font face, float wrap) {
  return encode(text, face, wrap, true);
}

void UnicodeText::load_field_glyphs(std::string_view encoded, Font face) {
  for (const char32_t code : to_utf32(encoded)) {
    if (atlas_is_full_) return;
    if (code < 0x80 || FontAtlas::has(face, code)) continue;

    const char32_t original = stand_ins_.decode(code);
    const auto clusters = shape_paragraph(fonts_, {&original, 1}, face != Font::body);
    const Shape shape = clusters.empty() ? Shape{} : clusters.front().shape;
    atlas_is_full_ =
        !atlas_.add(face, code, draw_shape(shape, font_size(face)), advance_in_pixels(shape, face));
  }
}

const TextLayout& UnicodeText::layout_of(std::string_view text, Font face, float wrap) {
  std::tuple key{face, wrap, std::string{text}};
  if (const auto cached = layouts_.find(key); cached != layouts_.end()) return cached->second;
  if (layouts_.size() == max_cached_layouts) layouts_.clear();

  const auto width_of = [face](const Cluster& cluster) {
    if (!cluster.is_plain) return advance_in_pixels(cluster.shape, face);
    const auto letter = static_cast<char>(cluster.code);
    return size_in_imgui({&letter, 1}, face, 0).x;
  };
  return layouts_[std::move(key)] = lay_out(fonts_, text, {face != Font::body, wrap, width_of});
}

std::string UnicodeText::encode(std::string_view text, Font face, float wrap, bool is_shadow) {
  if (is_ascii(text)) return std::string{text};

  std::u32string codes;
  for (const std::vector<Cluster>& line : layout_of(text, face, wrap).lines) {
    for (const Cluster& cluster : line) {
      LoadedShape loaded = cluster.is_plain ? LoadedShape{cluster.code} : load(cluster.shape, face);
      if (is_shadow && loaded.in_colour) loaded = load({.advance = cluster.shape.advance}, face);
      codes += loaded.code;
    }
    codes += '\n';
  }
  codes.pop_back();
  return to_utf8(codes);
}

UnicodeText::LoadedShape UnicodeText::load(const Shape& shape, Font face) {
  // ImGui 1.92 may discard the glyphs of a font that has not been used for a while.
  auto& loaded = shapes_[face];
  const auto known = loaded.find(shape);
  if (known != loaded.end() && FontAtlas::has(face, known->second.code)) return known->second;
  if (atlas_is_full_) return {replacement_character};

  const GlyphImage image = draw_shape(shape, font_size(face));
  atlas_is_full_ = !atlas_.add(face, next_code_, image, advance_in_pixels(shape, face));
  if (atlas_is_full_) return {replacement_character};
  return loaded[shape] = {next_code_++, image.in_colour};
}

}  // namespace client
