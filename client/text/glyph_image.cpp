#include "client/text/glyph_image.hpp"

// Private copies of stb's rasteriser and PNG decoder, because ImGui may link its own.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#define STBI_MAX_DIMENSIONS 1024

#include <hb-ot.h>
#include <stb_image.h>
#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace client {
namespace {

/// The widest character, U+FDFD, is about ten lines long.
constexpr int max_shape_width = 12 * units_per_line;
constexpr int thickening = units_per_line / 32;

/// The pixels that a shape may cover, with premultiplied alpha. Anything beyond them is cut off, so
/// that stacked marks cannot cover other lines.
struct GlyphCanvas {
  GlyphCanvas(int advance, float line_pixels)
      : scale{line_pixels / units_per_line},
        low{-units_per_line, -units_per_line / 2},
        high{std::clamp(advance, 0, max_shape_width) + units_per_line / 2, units_per_line * 5 / 4},
        origin{glm::floor(to_pixels({low.x, high.y})) - 1.0F},
        size{glm::ivec2{glm::ceil(to_pixels({high.x, low.y}))} + 1 - origin},
        pixels(static_cast<std::size_t>(size.x * size.y), glm::vec4{0}) {}

  [[nodiscard]] glm::vec2 to_pixels(glm::vec2 units) const {
    return glm::vec2{units.x, -units.y} * scale;
  }

  /// `at` is from the pen's position.
  void blend(glm::ivec2 at, glm::vec4 colour) {
    at -= origin;
    if (at.x < 0 || at.y < 0 || at.x >= size.x || at.y >= size.y) return;
    glm::vec4& pixel = pixels[at.y * size.x + at.x];
    pixel = colour + pixel * (1 - colour.a);
  }

  float scale;
  /// The corners in font units, in which y points up.
  glm::vec2 low;
  glm::vec2 high;
  glm::ivec2 origin;
  glm::ivec2 size;
  std::vector<glm::vec4> pixels;
  bool in_colour = false;
};

struct GlyphOutline {
  const GlyphCanvas& canvas;
  glm::vec2 shift;
  std::vector<stbtt_vertex> vertices;

  static void add(void* self, unsigned char type, glm::vec2 to, glm::vec2 first_control = {},
                  glm::vec2 second_control = {}) {
    auto& outline = *static_cast<GlyphOutline*>(self);
    const auto place = [&](glm::vec2 point) {
      return glm::vec<2, short>{
          glm::clamp(point + outline.shift, outline.canvas.low, outline.canvas.high)};
    };
    const std::array points{place(to), place(first_control), place(second_control)};
    outline.vertices.push_back(
        {points[0].x, points[0].y, points[1].x, points[1].y, points[2].x, points[2].y, type, 0});
  }
};

hb_draw_funcs_t* make_outline_callbacks() {
  hb_draw_funcs_t* calls = hb_draw_funcs_create();
  hb_draw_funcs_set_move_to_func(
      calls,
      [](auto*, void* self, auto*, float x, float y, void*) {
        GlyphOutline::add(self, STBTT_vmove, {x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_line_to_func(
      calls,
      [](auto*, void* self, auto*, float x, float y, void*) {
        GlyphOutline::add(self, STBTT_vline, {x, y});
      },
      nullptr, nullptr);
  // HarfBuzz converts quadratic curves to cubic ones.
  hb_draw_funcs_set_cubic_to_func(
      calls,
      [](auto*, void* self, auto*, float x1, float y1, float x2, float y2, float x, float y,
         void*) { GlyphOutline::add(self, STBTT_vcubic, {x, y}, {x1, y1}, {x2, y2}); },
      nullptr, nullptr);
  return calls;
}

void draw_outline(GlyphCanvas& canvas, hb_font_t* source, Shape::Glyph glyph, glm::vec4 colour) {
  static hb_draw_funcs_t* const calls = make_outline_callbacks();
  GlyphOutline outline{canvas, {glyph.x, glyph.y}};
#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(source, glyph.id, calls, &outline);
#else
  hb_font_get_glyph_shape(source, glyph.id, calls, &outline);
#endif

  constexpr float flatness_pixels = 0.35F;
  std::vector<unsigned char> coverage(canvas.pixels.size());
  stbtt__bitmap bitmap{canvas.size.x, canvas.size.y, canvas.size.x, coverage.data()};
  stbtt_Rasterize(&bitmap, flatness_pixels, outline.vertices.data(), outline.vertices.size(),
                  canvas.scale, canvas.scale, 0, 0, canvas.origin.x, canvas.origin.y, 1, nullptr);
  for (int i = 0; i < std::ssize(coverage); ++i) {
    canvas.blend(canvas.origin + glm::ivec2{i % canvas.size.x, i / canvas.size.x},
                 colour * (coverage[i] / 255.0F));
  }
}

bool draw_layers(GlyphCanvas& canvas, hb_font_t* source, Shape::Glyph glyph) {
  hb_face_t* face = hb_font_get_face(source);
  std::array<hb_ot_color_layer_t, 256> layers{};
  unsigned count = layers.size();
  if (hb_ot_color_glyph_get_layers(face, glyph.id, 0, &count, layers.data()) == 0) return false;

  for (unsigned i = 0; i < count; ++i) {
    // A layer whose index is not in the palette stays white.
    hb_color_t packed = ~hb_color_t{};
    unsigned one = 1;
    hb_ot_color_palette_get_colors(face, 0, layers[i].color_index, &one, &packed);
    const glm::vec4 colour = glm::vec4{hb_color_get_red(packed), hb_color_get_green(packed),
                                       hb_color_get_blue(packed), 255} /
                             255.0F;
    draw_outline(canvas, source, {layers[i].glyph, glyph.x, glyph.y},
                 colour * (hb_color_get_alpha(packed) / 255.0F));
  }
  return true;
}

bool draw_png(GlyphCanvas& canvas, hb_font_t* source, Shape::Glyph glyph) {
  hb_blob_t* file = hb_ot_color_glyph_reference_png(source, glyph.id);
  unsigned length = 0;
  const auto* bytes = reinterpret_cast<const stbi_uc*>(hb_blob_get_data(file, &length));
  glm::ivec2 size{};
  const std::unique_ptr<stbi_uc, void (*)(void*)> image{
      length == 0 ? nullptr : stbi_load_from_memory(bytes, length, &size.x, &size.y, nullptr, 4),
      stbi_image_free};
  hb_blob_destroy(file);
  hb_glyph_extents_t box{};
  if (!image || hb_font_get_glyph_extents(source, glyph.id, &box) == 0) return false;

  const glm::ivec2 corner{
      glm::round(canvas.to_pixels({glyph.x + box.x_bearing, glyph.y + box.y_bearing}))};
  const glm::ivec2 target = glm::clamp(
      glm::ivec2{glm::round(canvas.to_pixels({box.width, box.height}))}, {1, 1}, canvas.size);
  // Each pixel is the mean of the image's pixels that it covers.
  for (int i = 0; i < target.x * target.y; ++i) {
    const glm::ivec2 at{i % target.x, i / target.x};
    const glm::ivec2 from = at * size / target;
    const glm::ivec2 to = glm::max((at + 1) * size / target, from + 1);
    glm::vec4 sum{0};
    for (int y = from.y; y < to.y; ++y) {
      for (int x = from.x; x < to.x; ++x) {
        const stbi_uc* rgba = image.get() + 4 * (y * size.x + x);
        sum += glm::vec4{rgba[0], rgba[1], rgba[2], 255} * (rgba[3] / 255.0F / 255.0F);
      }
    }
    canvas.blend(corner + at, sum / static_cast<float>((to.x - from.x) * (to.y - from.y)));
  }
  return true;
}

void draw_code_point(GlyphCanvas& canvas, std::uint32_t code) {
  // Each hexadecimal digit is five rows of three dots, and each row is one octal digit.
  constexpr std::array digits{075557, 026227, 071747, 071717, 055711, 074717, 074757, 071122,
                              075757, 075717, 025755, 065656, 034443, 065556, 074747, 074744};
  const int columns = code > 0xFFFF ? 3 : 2;
  const glm::ivec2 dots{4 * columns + 3, 15};
  const int dot = std::max(1, static_cast<int>(canvas.scale * units_per_line / 15));
  const auto put = [&](glm::ivec2 at, float opacity) {
    for (int i = 0; i < dot * dot; ++i) {
      canvas.blend((at + glm::ivec2{1, -12}) * dot + glm::ivec2{i % dot, i / dot},
                   glm::vec4{opacity});
    }
  };

  for (int i = 0; i < dots.x * dots.y; ++i) {
    const glm::ivec2 at{i % dots.x, i / dots.x};
    if (at.x == 0 || at.y == 0 || at.x == dots.x - 1 || at.y == dots.y - 1) put(at, 0.5F);
  }
  for (int place = 0; place < 2 * columns; ++place) {
    const int pattern = digits.at(code >> 4 * (2 * columns - 1 - place) & 15);
    const glm::ivec2 corner{2 + place % columns * 4, 2 + place / columns * 6};
    for (int i = 0; i < 15; ++i) {
      if ((pattern >> (14 - i) & 1) != 0) put(corner + glm::ivec2{i % 3, i / 3}, 1);
    }
  }
}

GlyphImage cropped(const GlyphCanvas& canvas) {
  glm::ivec2 first = canvas.size;
  glm::ivec2 last{0};
  for (int i = 0; i < std::ssize(canvas.pixels); ++i) {
    if (canvas.pixels[i].a == 0) continue;
    const glm::ivec2 at{i % canvas.size.x, i / canvas.size.x};
    first = glm::min(first, at);
    last = glm::max(last, at + 1);
  }
  if (last.x == 0) return {};

  GlyphImage image{.offset = canvas.origin + first, .size = last - first};
  image.in_colour = canvas.in_colour;
  for (int y = first.y; y < last.y; ++y) {
    for (int x = first.x; x < last.x; ++x) {
      const glm::vec4 pixel = canvas.pixels[y * canvas.size.x + x];
      const glm::vec3 colour = pixel.a == 0 ? glm::vec3{1} : glm::vec3{pixel} / pixel.a;
      image.pixels.emplace_back(glm::round(glm::min(glm::vec4{colour, pixel.a}, 1.0F) * 255.0F));
    }
  }
  return image;
}

}  // namespace

GlyphImage draw_shape(const Shape& shape, float line_pixels) {
  GlyphCanvas canvas{shape.advance, line_pixels};
  for (const Shape::Glyph& glyph : shape.glyphs) {
    if (shape.font == nullptr) {
      draw_code_point(canvas, glyph.id);
    } else if (draw_png(canvas, shape.font, glyph) || draw_layers(canvas, shape.font, glyph)) {
      canvas.in_colour = true;
    } else {
      draw_outline(canvas, shape.font, glyph, glm::vec4{1});
      const Shape::Glyph shifted{glyph.id, glyph.x + thickening, glyph.y};
      if (shape.is_thickened) draw_outline(canvas, shape.font, shifted, glm::vec4{1});
    }
  }
  return cropped(canvas);
}

}  // namespace client
