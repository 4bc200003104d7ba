#include "client/window/font_atlas.hpp"

#include <glad/gl.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "client/text/stand_ins.hpp"

namespace client {
namespace {

constexpr float body_size = 17;

// For the labels that ImGui draws by itself: Latin with accents, Greek, Cyrillic, punctuation,
// arrows, and the Unicode replacement character.
constexpr ImWchar glyph_ranges[] = {0x20,   0x24F,  0x370,  0x52F,  0x2010, 0x203A,
                                    0x2190, 0x2195, 0xFFFD, 0xFFFD, 0};
constexpr ImWchar title_ranges[] = {0x20, 0x7E, 0xFFFD, 0xFFFD, 0};

void add_font(bool bold, float size, const ImWchar* glyphs) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
#ifdef IMGUI_HAS_TEXTURES
  // This version loads glyphs outside `glyphs` too, and the font has a few private ones.
  static constexpr ImWchar private_range[] = {first_private_code, last_private_code, 0};
  config.GlyphExcludeRanges = private_range;
#endif
  const std::string_view file = built_in_font(bold);
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), file.size(),
                                             std::round(size), &config, glyphs);
}

// In the order of the Font enum.
void replace_fonts(float scale) {
  ImGui::GetIO().Fonts->Clear();
  add_font(false, body_size * scale, glyph_ranges);
  add_font(true, 13 * scale, glyph_ranges);
  add_font(true, body_size * scale, glyph_ranges);
  add_font(true, 26 * scale, glyph_ranges);
  add_font(true, 64 * scale, title_ranges);
}

}  // namespace

ImFont* font(Font which) {
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

float px(float length) {
  return std::round(length * font_size(Font::body) / body_size);
}

bool FontAtlas::add(Font which, char32_t code, const GlyphImage& image, float advance) {
  if (added_ == max_added_glyphs || !store(which, code, image, advance)) return false;
  ++added_;
  return true;
}

#ifdef IMGUI_HAS_TEXTURES

float font_size(Font which) {
  return font(which)->LegacySize;
}

void FontAtlas::load(float scale) {
  scale_ = scale;
  added_ = 0;
  replace_fonts(scale);
}

void FontAtlas::remove_added() {
  load(scale_);
}

bool FontAtlas::has(Font which, char32_t code) {
  return font(which)->GetFontBaked(font_size(which))->IsGlyphLoaded(code);
}

bool FontAtlas::store(Font which, char32_t code, const GlyphImage& image, float advance) {
  ImFontAtlas* atlas = ImGui::GetIO().Fonts;
  ImFontBaked* baked = font(which)->GetFontBaked(font_size(which));
  ImFontGlyph glyph;
  glyph.Codepoint = code;
  glyph.AdvanceX = advance;
  if (image.pixels.empty()) {
    ImFontAtlasBakedAddFontGlyph(atlas, baked, nullptr, &glyph);
    return true;
  }

  glyph.PackId = ImFontAtlasPackAddRect(atlas, image.size.x, image.size.y);
  if (glyph.PackId == ImFontAtlasRectId_Invalid) return false;
  glyph.Visible = true;
  glyph.Colored = image.in_colour;
  glyph.X0 = image.offset.x;
  glyph.Y0 = image.offset.y + std::round(baked->Ascent);
  glyph.X1 = glyph.X0 + image.size.x;
  glyph.Y1 = glyph.Y0 + image.size.y;
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, font(which)->Sources[0],
                                     ImFontAtlasBakedAddFontGlyph(atlas, baked, nullptr, &glyph),
                                     ImFontAtlasPackGetRect(atlas, glyph.PackId),
                                     &image.pixels[0].x, ImTextureFormat_RGBA32, 4 * image.size.x);
  return true;
}

#else

float font_size(Font which) {
  return font(which)->FontSize;
}

void FontAtlas::load(float scale) {
  scale_ = scale;
  added_ = 0;
  replace_fonts(scale);

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Flags |= ImFontAtlasFlags_NoPowerOfTwoHeight;
  atlas.TexDesiredWidth = scale <= 1.25F ? 1024 : scale <= 2.5F ? 2048 : 4096;
  reserved_ = {.size = {atlas.TexDesiredWidth - 2, std::min(atlas.TexDesiredWidth, 2048)}};
  const int area = atlas.AddCustomRectRegular(reserved_.size.x, reserved_.size.y);
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
  atlas.ClearTexData();

  reserved_.corner = {atlas.GetCustomRectByIndex(area)->X, atlas.GetCustomRectByIndex(area)->Y};
  for (const ImFont* built : atlas.Fonts) reserved_.built_glyphs.push_back(built->Glyphs.Size);
}

void FontAtlas::remove_added() {
  added_ = 0;
  reserved_.next = {};
  reserved_.row_height = 0;
  for (int i = 0; i < std::ssize(reserved_.built_glyphs); ++i) {
    ImFont& target = *font(static_cast<Font>(i));
    target.Glyphs.resize(reserved_.built_glyphs[i]);
    target.BuildLookupTable();
  }
}

bool FontAtlas::has(Font which, char32_t code) {
  return font(which)->FindGlyphNoFallback(code) != nullptr;
}

bool FontAtlas::store(Font which, char32_t code, const GlyphImage& image, float advance) {
  if (reserved_.next.x + image.size.x > reserved_.size.x) {
    reserved_.next = {0, reserved_.next.y + reserved_.row_height};
    reserved_.row_height = 0;
  }
  const glm::ivec2 end = reserved_.next + image.size;
  if (end.x > reserved_.size.x || end.y > reserved_.size.y) return false;
  const glm::ivec2 at = reserved_.corner + reserved_.next;
  reserved_.next.x = end.x;
  reserved_.row_height = std::max(reserved_.row_height, image.size.y);

  // ImTextureID is a pointer in some versions, and an integer in others.
  const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>((std::uintptr_t)atlas.TexID));
  glTexSubImage2D(GL_TEXTURE_2D, 0, at.x, at.y, image.size.x, image.size.y, GL_RGBA,
                  GL_UNSIGNED_BYTE, image.pixels.data());

  ImFont& target = *font(which);
  const glm::vec2 texel{atlas.TexUvScale.x, atlas.TexUvScale.y};
  const glm::vec2 uv_low = glm::vec2{at} * texel;
  const glm::vec2 uv_high = glm::vec2{at + image.size} * texel;
  const glm::vec2 low = glm::vec2{image.offset} + glm::vec2{0, std::round(target.Ascent)};
  const glm::vec2 high = low + glm::vec2{image.size};
  target.AddGlyph(nullptr, code, low.x, low.y, high.x, high.y, uv_low.x, uv_low.y, uv_high.x,
                  uv_high.y, advance);
  target.Glyphs.back().Colored = image.in_colour;
  target.BuildLookupTable();
  return true;
}

#endif

}  // namespace client
