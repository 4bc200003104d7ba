#include "client/ui/maps.hpp"

#include <algorithm>

#include "client/scene/entity_models.hpp"
#include "client/scene/label_layout.hpp"
#include "client/scene/scenery.hpp"
#include "client/scene/terrain_mesh.hpp"
#include "client/scene/units.hpp"
#include "client/ui/paint.hpp"
#include "world/shared/landmarks.hpp"
#include "world/shared/match.hpp"

namespace client {
namespace {

constexpr float minimap_tiles = 28;
constexpr float pitch_minimap_tiles = 18;

glm::vec2 to_2d(cubes::Point point) {
  return {in_tiles(point.x), in_tiles(point.z)};
}

/// Slopes are lit from one side, as on a relief map.
ImU32 relief_colour(const Terrain& terrain, int land, int x, int z) {
  const auto tile = terrain.tile(land, x, z);
  if (!tile) return im(theme_of(land).sea);

  const float slope = tile->height - terrain.tile(land, x - 1, z - 1).value_or(*tile).height;
  return im(colour_of(*tile, theme_of(land)) * (1 + 0.2F * std::clamp(slope, -1.0F, 1.0F)));
}

void draw_dot(glm::vec2 at, float radius, Colour colour, int corners = 12) {
  paint::canvas().AddNgonFilled(im(at), radius + px(1), im(palette::dark), corners);
  paint::canvas().AddNgonFilled(im(at), radius, im(colour), corners);
}

void draw_entity(glm::vec2 at, const cubes::Entity& entity) {
  if (entity.kind == cubes::Kind::player) return draw_dot(at, px(4), colour_of(entity));
  if (entity.kind == cubes::Kind::ball) return draw_dot(at, px(3), colour_of(entity));
  if (cubes::is_pickup(entity.kind)) return draw_dot(at, px(3), colour_of(entity), 4);
  if (entity.health == 0) return;
  draw_dot(at, px(entity.kind == cubes::Kind::brute ? 5 : 4), rgb(0xFF3B30), 3);
}

template <typename ToPixel>
void draw_pitch_markings(const ToPixel& to_pixel) {
  namespace pitch = cubes::pitch;
  const auto line = [&](cubes::Point middle, cubes::Fixed half_width, Colour colour, float width) {
    const cubes::Point half{.x = half_width};
    paint::canvas().AddLine(im(to_pixel(middle - half)), im(to_pixel(middle + half)), im(colour),
                            px(width));
  };
  line(pitch::centre, pitch::half_width, palette::text, 1);
  for (const cubes::Team team : {cubes::Team::red, cubes::Team::blue}) {
    line(pitch::own_goal(team), pitch::goal_half_width, ring_colour(team), 4);
  }
}

template <typename ToPixel>
void draw_match_markings(const WorldView& view, cubes::Land land, const ToPixel& to_pixel) {
  const auto outline = [&](cubes::Point centre, cubes::Fixed radius, Colour colour) {
    for (int angle = 0; angle < 2 * cubes::half_turn; angle += cubes::quarter_turn / 16) {
      paint::canvas().PathLineTo(im(to_pixel(centre + cubes::along(angle, radius))));
    }
    paint::canvas().PathStroke(im(colour), ImDrawFlags_Closed, px(2));
  };

  const cubes::MatchStatus& match = view.status.match;
  if (land == cubes::Land::pitch) draw_pitch_markings(to_pixel);
  if (land != (match.before_play() ? cubes::warm_up_land(match) : cubes::arena_land)) return;
  if (!match.before_play()) {
    return outline(cubes::arena_centre(view.map), match.radius_tiles * cubes::tile_side,
                   boundary_colour);
  }
  for (const cubes::Team team : cubes::ring_teams(match)) {
    outline(cubes::ready_ring(view.map, match, team), cubes::ready_ring_radius, ring_colour(team));
  }
}

template <typename ToPixel>
void draw_landmarks(const WorldView& view, cubes::Land land, const ToPixel& to_pixel) {
  if (view.status.has_match()) return draw_match_markings(view, land, to_pixel);

  const auto gate = cubes::centre_of(cubes::gate_tile(view.map, land));
  draw_dot(to_pixel(gate), px(7), gate_colour(index_of(land)), 4);
  if (const auto goal = cubes::goal(view.map, view.status, land)) {
    paint::text(to_pixel(*goal), "★", {Font::bold, palette::gold, 1, {0.5F, 0.55F}});
  }
}

}  // namespace

void MapTextures::update(const Terrain& terrain, int land_size) {
  if (side_ == 0) {
    side_ = (land_size + chunk_side - 1) / chunk_side * chunk_side;
    for (auto& land : lands_) land.emplace(side_);
  }

  const std::uint64_t previous_revision = uploaded_revision_;
  for (const auto& [key, chunk] : terrain.chunks()) {
    if (chunk.revision <= previous_revision) continue;
    uploaded_revision_ = std::max(uploaded_revision_, chunk.revision);

    const int x = key.x * chunk_side;
    const int z = key.y * chunk_side;
    std::array<std::uint32_t, std::tuple_size_v<ChunkTiles>> pixels{};
    for (int i = 0; i < chunk_side * chunk_side; ++i) {
      pixels.at(i) = relief_colour(terrain, key.space, x + i % chunk_side, z + i / chunk_side);
    }
    lands_.at(key.space)->upload(x, z, chunk_side, pixels);
  }
}

ImTextureID MapTextures::texture(int land) const {
  // ImTextureID is a pointer before ImGui 1.91.4 and an integer since. Only a C cast suits both.
  return (ImTextureID)std::uintptr_t{lands_.at(land)->id()};  // NOLINT(performance-no-int-to-ptr)
}

float draw_minimap(const MapTextures& maps, const WorldView& view, const SeatView& seat,
                   const Camera& camera, const Viewport& viewport) {
  const float radius = std::min(px(72), viewport.size.x * 0.14F);
  const glm::vec2 centre =
      viewport.origin + glm::vec2{viewport.size.x - radius - px(16), radius + px(16)};
  const float range = seat.body.land == cubes::Land::pitch ? pitch_minimap_tiles : minimap_tiles;
  const glm::vec2 here = to_2d(seat.body.at);
  const glm::vec2 ahead{std::cos(camera.heading), std::sin(camera.heading)};
  // From tiles to pixels, with the camera's heading up.
  const glm::mat2 to_screen = glm::mat2{-ahead.y, -ahead.x, ahead.x, -ahead.y} * radius / range;

  ImDrawList& canvas = paint::canvas();
  canvas.AddCircleFilled(im(centre), radius + px(4), im(palette::dark, 0.75F), 48);
  canvas.AddCircleFilled(im(centre), radius, im(theme_of(index_of(seat.body.land)).sea), 48);
  canvas.PushTextureID(maps.texture(index_of(seat.body.land)));
  const int first = canvas.VtxBuffer.Size;
  canvas.AddCircleFilled(im(centre), radius, IM_COL32_WHITE, 48);
  for (ImDrawVert& vertex : std::span{canvas.VtxBuffer.begin() + first, canvas.VtxBuffer.end()}) {
    vertex.uv = im((here + glm::inverse(to_screen) * (from_im(vertex.pos) - centre)) / maps.side());
  }
  canvas.PopTextureID();

  // Points beyond the minimap's range are clamped to its rim.
  const auto to_pixel = [&](cubes::Point point) {
    const glm::vec2 offset = to_screen * (to_2d(point) - here);
    return centre + offset * radius / std::max(radius, glm::length(offset));
  };
  for (const auto& [id, entity] : view.entities) {
    const bool near = glm::distance(to_2d(entity.at), here) < minimap_tiles;
    const bool shown = id != seat.id && (near || entity.kind == cubes::Kind::player);
    if (shown && entity.land == seat.body.land) draw_entity(to_pixel(entity.at), entity);
  }
  draw_landmarks(view, seat.body.land, to_pixel);
  const float turn = in_radians(seat.body.facing) - camera.heading;
  paint::arrow(centre, px(7), seat.role == SeatRole::camera ? 0 : turn, palette::text);
  return centre.y + radius + px(4);
}

void draw_land(const MapTextures& maps, cubes::Land land, const WorldView& view,
               std::span<const cubes::Sighting> entities, glm::vec2 corner, float side,
               std::optional<cubes::Point> viewpoint) {
  const float tiles = land == cubes::Land::pitch ? cubes::pitch::land_size : maps.side();
  paint::canvas().AddRectFilled(im(corner), im(corner + side), im(palette::text, 0.07F), px(10));
  paint::canvas().AddImageRounded(maps.texture(index_of(land)), im(corner), im(corner + side),
                                  {0, 0}, im(glm::vec2{tiles / maps.side()}), IM_COL32_WHITE,
                                  px(10));
  paint::pill(corner + glm::vec2{side / 2, px(8)}, cubes::name_of(land),
              {.font = Font::bold, .anchor = {0.5F, 0}});

  const auto to_pixel = [&](cubes::Point point) { return corner + to_2d(point) / tiles * side; };
  draw_landmarks(view, land, to_pixel);
  for (const auto& [id, entity] : entities) {
    if (entity.land == land) draw_entity(to_pixel(entity.at), entity);
  }
  if (viewpoint) {
    paint::canvas().AddCircle(im(to_pixel(*viewpoint)), px(9), im(palette::text), 24, px(2));
  }

  LabelLayout layout;
  for (const auto& [id, entity] : entities) {
    if (entity.land != land || entity.kind != cubes::Kind::player) continue;
    const std::string name = view.name_of(id);
    const glm::vec2 size = paint::measure(name, {Font::small}) + px(8, 2);
    const auto at = layout.place(to_pixel(entity.at) - px(0, 6) - size * glm::vec2{0.5F, 1}, size);
    if (!at) continue;

    paint::panel(*at, size, 0.8F);
    paint::text(*at + px(4, 1), name, {Font::small});
  }
}

}  // namespace client
