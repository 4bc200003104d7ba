#include "client/ui/hud.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "client/scene/entity_models.hpp"
#include "client/scene/label_layout.hpp"
#include "client/scene/units.hpp"
#include "client/ui/match_hud.hpp"
#include "client/ui/paint.hpp"
#include "world/shared/landmarks.hpp"

namespace client {
namespace {

constexpr float tag_range = 26;

float health_fraction(const cubes::Entity& entity) {
  return static_cast<float>(entity.health) / static_cast<float>(cubes::max_health(entity.kind));
}

struct NameTag {
  std::string name;
  Colour colour;
  /// The middle of the tag's bottom edge.
  glm::vec2 at;
  float tiles_away;
};

void draw_names(std::vector<NameTag> tags) {
  std::ranges::stable_sort(tags, {}, &NameTag::tiles_away);
  LabelLayout layout;
  for (const NameTag& tag : tags) {
    const glm::vec2 size = paint::measure(tag.name, {Font::small}) + px(12, 4);
    const auto corner = layout.place(tag.at - size * glm::vec2{0.5F, 1}, size);
    if (!corner) continue;

    const float opacity = std::min(1.0F, (tag_range - tag.tiles_away) / 6);
    paint::panel(*corner, size, opacity * 0.8F);
    paint::text(*corner + px(6, 2), tag.name,
                {Font::small, glm::mix(tag.colour, palette::text, 0.55F), opacity});
  }
}

void draw_damage_vignette(const Viewport& viewport, float strength) {
  if (strength <= 0) return;

  const ImU32 red = im(rgb(0xD81E1E), 0.5F * strength);
  const ImU32 clear = im(rgb(0xD81E1E), 0);
  const glm::vec2 low = viewport.origin;
  const glm::vec2 high = low + viewport.size;
  const glm::vec2 depth = viewport.size * 0.2F;
  ImDrawList& canvas = paint::canvas();
  canvas.AddRectFilledMultiColor(im(low), {high.x, low.y + depth.y}, red, red, clear, clear);
  canvas.AddRectFilledMultiColor({low.x, high.y - depth.y}, im(high), clear, clear, red, red);
  canvas.AddRectFilledMultiColor(im(low), {low.x + depth.x, high.y}, red, clear, clear, red);
  canvas.AddRectFilledMultiColor({high.x - depth.x, low.y}, im(high), clear, red, red, clear);
}

/// Returns the panel's height.
float draw_health_panel(glm::vec2 at, float width, const WorldView& view, const SeatView& seat) {
  const bool has_health = seat.body.land != cubes::Land::pitch;
  const glm::vec2 size{width, px(has_health ? (seat.player.rapid_ticks > 0 ? 68 : 58) : 40)};
  const float inner = width - px(24);
  paint::panel(at, size);
  const std::string name = (view.spectating() ? "Watching " : "") + view.name_of(seat.id);
  paint::text(at + px(12, 10), paint::shortened(name, Font::bold, inner - px(70)),
              {Font::bold, colour_of(seat.body)});

  if (const auto* entry = view.roster.find(seat.id)) {
    paint::text(at + glm::vec2{width - px(12), px(10)}, fmt::format("★ {}", entry->score.points),
                {.font = Font::bold, .colour = palette::gold, .anchor = {1, 0}});
  }
  if (has_health) paint::health_bar(at + px(12, 35), {inner, px(11)}, health_fraction(seat.body));
  if (seat.player.rapid_ticks > 0) {
    const float left = static_cast<float>(seat.player.rapid_ticks) / cubes::spark_ticks;
    paint::health_bar(at + px(12, 52), {inner, px(5)}, left, palette::gold);
  }
  return size.y;
}

/// Takes the place of the health panel while no player is shown. Returns the panel's height.
float draw_camera_panel(glm::vec2 at, float width, const WorldView& view, const SeatView& seat) {
  const std::string name = view.name_of(seat.id);
  const std::string title = name.empty() ? "Free camera" : "Going to " + name;
  paint::panel(at, {width, px(58)});
  paint::text(at + px(12, 10), paint::shortened(title, Font::bold, width - px(24)), {Font::bold});
  paint::text(at + px(12, 33),
              view.roster.size() == 0 ? "Nobody is playing"
                                      : fmt::format("In {}", cubes::name_of(seat.body.land)),
              {Font::small, palette::muted});
  return px(58);
}

// A spectator is shown the players' task, but no advice that is meant for one of them.
std::string objective_text(const WorldView& view, const SeatView& seat) {
  if (!view.spectating()) return cubes::objective(view.map, view.status, seat.player);
  if (view.status.match.phase == cubes::MatchPhase::warm_up) return "The players are getting ready";

  cubes::Player alive = seat.player;
  alive.health = cubes::full_health;
  return cubes::objective(view.map, view.status, alive);
}

std::string objective_footer(const cubes::Status& status, const SeatView& seat) {
  const cubes::MatchStatus& match = status.match;
  if (match.phase == cubes::MatchPhase::warm_up) {
    const std::string count = fmt::format("{} of {} ready", match.ready, std::max(match.needed, 1));
    return match.seconds_left > 0 ? fmt::format("{}  ·  Starts in {} s", count, match.seconds_left)
                                  : "Warm-up  ·  " + count;
  }
  if (status.has_match()) return fmt::format("Match {}", match.number);
  if (status.phase == cubes::Phase::sandbox) {
    return fmt::format("In {}", cubes::name_of(seat.body.land));
  }
  return fmt::format("Round {}  ·  Danger {}  ·  ♥ {}", status.round, status.danger, status.lives);
}

/// Returns the panel's height.
float draw_objective(glm::vec2 at, float width, const WorldView& view, const SeatView& seat,
                     const Camera& camera) {
  const std::string objective = objective_text(view, seat);
  const auto goal = view.goal_of(seat);
  const float indent = px(goal ? 58 : 12);
  const paint::Style style{.font = Font::bold, .wrap = width - indent - px(10)};
  const float height = paint::measure(objective, style).y;
  const float panel_height = std::max(px(62), height + px(38));

  paint::panel(at, {width, panel_height});
  paint::text(at + glm::vec2{indent, px(10)}, objective, style);
  paint::text(at + glm::vec2{indent, height + px(15)}, objective_footer(view.status, seat),
              {Font::small, palette::muted});
  if (!goal) return panel_height;

  const float turn = in_radians(cubes::bearing(seat.body.at, *goal)) - camera.heading;
  const int tiles = cubes::distance(seat.body.at, *goal) / cubes::tile_side;
  paint::arrow(at + px(29, 24), px(16), turn, palette::gold);
  paint::text(at + px(29, 43), std::to_string(tiles),
              {.font = Font::small, .colour = palette::gold, .anchor = {0.5F, 0}});
  return panel_height;
}

}  // namespace

void draw_name_tags(const WorldView& view, const SeatView& seat, const Camera& camera,
                    const Viewport& viewport) {
  const glm::mat4 view_projection = camera.view_projection(viewport);
  std::vector<NameTag> tags;
  for (const auto& [id, entity] : view.entities) {
    const bool player = entity.kind == cubes::Kind::player;
    const float away = in_tiles(cubes::distance(entity.at, seat.body.at));
    if (entity.land != seat.body.land || away > tag_range) continue;
    if (!player && entity.health == 0) continue;

    const float above = in_tiles(cubes::side_of(entity.kind)) * 1.3F + 0.15F;
    auto at = project(view_projection, viewport, in_tiles(entity.at) + glm::vec3{0, above, 0});
    if (!at) continue;

    if (id == seat.id && seat.role == SeatRole::player) {
      // The arrow is drawn where the tile to dig is.
      if (!seat.editing) paint::arrow(*at - px(0, 12), px(9), pi, palette::text);
      continue;
    }
    if (health_fraction(entity) < 1) {
      at->y -= px(7);
      paint::health_bar(*at - px(20, -2), px(40, 5), health_fraction(entity),
                        player ? palette::good : palette::bad);
    }
    if (!player) continue;
    tags.push_back({(entity.ready ? "✓ " : "") + view.name_of(id), colour_of(entity), *at, away});
  }
  draw_names(std::move(tags));
}

void draw_hud(const WorldView& view, const SeatView& seat, const Camera& camera,
              const Viewport& viewport) {
  const float since_hurt = view.effects.pose(seat.id).since_hurt;
  draw_damage_vignette(viewport, seat.body.health == 0 ? 1 : 1 - since_hurt / 0.5F);

  const float width = std::min(px(300), viewport.size.x * 0.6F);
  glm::vec2 at = viewport.origin + px(12);
  const auto draw_panel = seat.role == SeatRole::camera ? draw_camera_panel : draw_health_panel;
  at.y += draw_panel(at, width, view, seat) + px(6);

  const cubes::MatchStatus& match = view.status.match;
  if (match.underway()) at.y += draw_standings(at, width, view, seat) + px(6);
  if (!view.status.has_match() || match.before_play() || view.goal_of(seat)) {
    at.y += draw_objective(at, width, view, seat, camera) + px(6);
  }
  if (!view.status.has_match()) return;
  draw_kill_feed(at, width, view);
  draw_match_messages(view, seat, viewport);
}

}  // namespace client
