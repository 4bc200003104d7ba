#include "client/ui/match_hud.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/scene/entity_models.hpp"
#include "client/ui/paint.hpp"
#include "world/shared/match.hpp"

namespace client {
namespace {

constexpr std::size_t leaders_shown = 3;
constexpr float kill_feed_seconds = 6;
constexpr float own_kill_seconds = 2.5F;
constexpr int urgent_seconds = 30;

struct StandingsRow {
  std::string name;
  Colour colour;
  int score = 0;
  bool is_own = false;
};

// Both teams, or else the leaders and the seat's own player.
std::vector<StandingsRow> standings_rows(const WorldView& view, const SeatView& seat) {
  const cubes::MatchStatus& match = view.status.match;
  std::vector<StandingsRow> rows;
  if (match.teams) {
    for (const cubes::Team team : {cubes::Team::red, cubes::Team::blue}) {
      rows.push_back({std::string{cubes::name_of(team)}, name_colour({.score = {.team = team}}),
                      match.score_of(team), team == seat.player.team});
    }
    return rows;
  }

  for (std::size_t i = 0; i < view.ranking.size(); ++i) {
    const cubes::Roster::Entry& entry = view.ranking[i];
    const bool is_own = entry.score.id == seat.id;
    if (i >= leaders_shown && !is_own) continue;
    rows.push_back({fmt::format("{}  {}", i + 1, entry.name), name_colour(entry),
                    static_cast<int>(entry.score.points), is_own});
  }
  return rows;
}

float opacity_until(float ends_at, float now) {
  return std::clamp((ends_at - now) * 2, 0.0F, 1.0F);
}

}  // namespace

Colour name_colour(const cubes::Roster::Entry& entry) {
  const cubes::Team team = entry.score.team;
  const std::uint8_t hue = team == cubes::Team::none ? entry.colour : cubes::team_colour(team);
  return glm::mix(player_colour(hue), palette::text, 0.25F);
}

float draw_standings(glm::vec2 at, float width, const WorldView& view, const SeatView& seat) {
  const cubes::MatchStatus& match = view.status.match;
  const std::vector<StandingsRow> rows = standings_rows(view, seat);
  const float row_height = px(24);
  const glm::vec2 size{width, px(50) + row_height * static_cast<float>(rows.size())};
  paint::panel(at, size);

  // With no time limit, the clock counts up.
  const bool counts_down = match.seconds_left > 0;
  const bool urgent = counts_down && match.seconds_left <= urgent_seconds;
  paint::text(at + px(12, 22),
              cubes::format_clock(counts_down ? match.seconds_left : match.seconds_played),
              {Font::heading, urgent ? palette::bad : palette::text, 1, {0, 0.5F}});
  const bool overtime = match.phase == cubes::MatchPhase::overtime;
  paint::text(at + glm::vec2{width - px(12), px(23)},
              overtime ? "Overtime" : cubes::describe_score_limit(match),
              {Font::small, overtime ? palette::gold : palette::muted, 1, {1, 0.5F}});

  glm::vec2 row_at = at + px(6, 43);
  const glm::vec2 row_size{width - px(12), row_height};
  for (const StandingsRow& row : rows) {
    const glm::vec2 left = row_at + glm::vec2{px(6), row_height / 2};
    if (row.is_own) {
      paint::canvas().AddRectFilled(im(row_at), im(row_at + row_size), im(palette::text, 0.14F),
                                    px(6));
    }
    paint::text(left, paint::shortened(row.name, Font::bold, row_size.x - px(56)),
                {Font::bold, row.colour, 1, {0, 0.5F}});
    paint::text(left + glm::vec2{row_size.x - px(12), 0}, std::to_string(row.score),
                {Font::bold, palette::gold, 1, {1, 0.5F}});
    row_at.y += row_height;
  }
  return size.y;
}

void draw_kill_feed(glm::vec2 at, float width, const WorldView& view) {
  const auto name_part = [width](const cubes::Roster::Entry& entry) {
    return std::pair{paint::shortened(entry.name, Font::small, width * 0.38F), name_colour(entry)};
  };

  for (const KillFeed::Kill& kill : view.kill_feed.kills()) {
    const float opacity = opacity_until(kill.seen_at + kill_feed_seconds, view.refreshed_at);
    if (opacity == 0) continue;

    std::vector parts{name_part(kill.killer)};
    if (kill.killer.score.id == kill.victim.score.id) {
      parts.emplace_back(" died", palette::muted);
    } else {
      parts.emplace_back(" killed ", palette::muted);
      parts.push_back(name_part(kill.victim));
    }

    glm::vec2 size{px(20), font_size(Font::small) + px(8)};
    for (const auto& [content, colour] : parts) size.x += paint::measure(content, {Font::small}).x;
    paint::panel(at, size, opacity);
    glm::vec2 pen = at + px(10, 4);
    for (const auto& [content, colour] : parts) {
      pen.x += paint::text(pen, content, {Font::small, colour, opacity}).x;
    }
    at.y += size.y + px(3);
  }
}

void draw_match_messages(const WorldView& view, const SeatView& seat, const Viewport& viewport) {
  const cubes::MatchStatus& match = view.status.match;
  if (match.phase == cubes::MatchPhase::results) return;

  const glm::vec2 at = viewport.origin + viewport.size * glm::vec2{0.5F, 0.44F};
  const auto show = [&](const std::string& content, Colour colour, Font face, float opacity = 1) {
    paint::pill(at, content, {face, colour, opacity, {0.5F, 0.5F}, viewport.size.x * 0.8F});
  };
  if (match.phase == cubes::MatchPhase::countdown) {
    return show(std::to_string(match.seconds_left), palette::gold, Font::title);
  }
  if (match.scoring_team != cubes::Team::none) {
    return show("Goal!", name_colour({.score = {.team = match.scoring_team}}), Font::title);
  }
  if (seat.role == SeatRole::camera) return;
  if (seat.body.health > 0 && match.underway() && !cubes::in_arena(view.map, match, seat.body.at)) {
    return show("Outside the arena!", palette::bad, Font::heading);
  }

  const auto& kills = view.kill_feed.kills();
  const auto own = std::find_if(kills.rbegin(), kills.rend(), [&](const KillFeed::Kill& kill) {
    return kill.killer.score.id == seat.id || kill.victim.score.id == seat.id;
  });
  if (own == kills.rend()) return;

  const float opacity = opacity_until(own->seen_at + own_kill_seconds, view.refreshed_at);
  if (opacity == 0) return;
  if (own->victim.score.id != seat.id) {
    show((view.spectating() ? "Killed " : "You killed ") + own->victim.name, palette::gold,
         Font::bold, opacity);
  } else if (own->killer.score.id != seat.id) {
    show("Killed by " + own->killer.name, palette::bad, Font::heading, opacity);
  }
}

}  // namespace client
