#include "client/ui/scoreboard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/ui/match_hud.hpp"
#include "client/ui/widgets.hpp"
#include "world/shared/match.hpp"

namespace client {
namespace {

// An admin's table has one more.
constexpr int score_columns = 6;

void draw_match_result(const WorldView& view) {
  const cubes::MatchStatus& match = view.status.match;
  const cubes::Team team = match.winning_team;
  const cubes::Roster::Entry* winner = match.winner ? view.roster.find(*match.winner) : nullptr;

  if (team != cubes::Team::none) {
    widgets::text(fmt::format("{} wins!", cubes::name_of(team)),
                  name_colour({.score = {.team = team}}), Font::title);
  } else if (winner != nullptr) {
    const std::string title = winner->name + " wins!";
    const bool fits = paint::measure(title, {Font::title}).x < ImGui::GetContentRegionAvail().x;
    widgets::text(title, name_colour(*winner), fits ? Font::title : Font::heading);
  } else {
    widgets::text(match.winner ? "Match over" : "Draw", palette::text, Font::title);
  }
  widgets::text(
      fmt::format("Match {} took {}.", match.number, cubes::format_clock(match.seconds_played)));
}

void draw_heading(const WorldView& view) {
  const cubes::Status& status = view.status;
  if (status.match.phase == cubes::MatchPhase::results) return draw_match_result(view);
  if (!round_is_over(status)) {
    widgets::text(view.map.name, palette::text, Font::heading);
    std::string caption = fmt::format("{} playing", view.roster.size());
    if (status.has_match()) {
      caption += fmt::format("  ·  {} {}  ·  {}",
                             status.match.before_play() ? "Warm-up for match" : "Match",
                             status.match.number, cubes::describe_score_limit(status.match));
    }
    widgets::caption(caption);
    return;
  }

  const bool won = status.phase == cubes::Phase::won;
  widgets::text(won ? "Beacon lit!" : "Defeated", won ? palette::gold : palette::bad, Font::title);
  widgets::text(fmt::format(
      fmt::runtime(won ? "Round {} took {}." : "The team ran out of lives in round {}, after {}."),
      status.round, cubes::format_clock(status.round_seconds)));
}

void draw_cell(const std::string& content, Colour colour, Font face = Font::body) {
  ImGui::TableNextColumn();
  widgets::text(content, colour, face);
}

void draw_row(std::size_t rank, const cubes::Roster::Entry& entry, const WorldView& view,
              ScoreboardClick& clicked) {
  const cubes::Score& score = entry.score;
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  if (view.spectating()) {
    const ImVec2 cell = ImGui::GetCursorPos();
    ImGui::PushID(static_cast<int>(score.id));
    if (ImGui::Selectable("##row", false, ImGuiSelectableFlags_SpanAllColumns)) {
      clicked.followed = score.id;
    }
    ImGui::PopID();
    ImGui::SetCursorPos(cell);
  }
  widgets::text(std::to_string(rank), palette::muted);
  if (view.is_in_focus(score.id)) {
    ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, im(palette::gold, 0.14F));
  }
  ImGui::TableNextColumn();
  widgets::text(
      paint::shortened("■ " + entry.name, Font::bold, ImGui::GetContentRegionAvail().x - px(4)),
      name_colour(entry), Font::bold);

  // In a match the points are the kills or the goals, so their column shows who is ready.
  const bool match = view.status.has_match();
  if (match) {
    draw_cell(score.ready ? "ready" : "", palette::good, Font::bold);
  } else {
    draw_cell(std::to_string(score.points), palette::gold, Font::bold);
  }
  const bool ball = view.status.match.ball;
  draw_cell(ball ? std::to_string(score.points) : std::to_string(score.kills),
            match ? palette::gold : palette::text, match ? Font::bold : Font::body);
  draw_cell(ball ? "" : std::to_string(score.deaths), palette::text);
  draw_cell(score.away ? "away" : fmt::format("{} ms", score.ping_ms), palette::muted);
}

// The buttons belong to the player, so a click is dropped if the rows move in the middle of it.
void draw_admin_cell(const cubes::Roster::Entry& entry, std::optional<Removal>& clicked) {
  ImGui::PushID(static_cast<int>(entry.score.id));
  if (ImGui::SmallButton("Kick")) clicked = {false, entry.score.id, entry.name};
  ImGui::SameLine();
  if (ImGui::SmallButton("Ban")) clicked = {true, entry.score.id, entry.name};
  ImGui::PopID();
}

void draw_team_row(cubes::Team team, const cubes::MatchStatus& match) {
  const Colour colour = name_colour({.score = {.team = team}});
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, im(colour, 0.3F));
  draw_cell(fmt::format("{} team", cubes::name_of(team)), palette::text, Font::bold);
  ImGui::TableNextColumn();
  draw_cell(match.before_play() ? "" : std::to_string(match.score_of(team)), palette::text,
            Font::bold);
}

/// Returns how many of the players did not fit. With no team, draws all players.
std::size_t draw_rows(const WorldView& view, cubes::Team team, std::size_t max_rows,
                      ScoreboardClick& clicked) {
  std::size_t rank = 0;
  std::size_t omitted = 0;
  for (const cubes::Roster::Entry& entry : view.ranking) {
    if (team != cubes::Team::none && entry.score.team != team) continue;
    if (++rank <= max_rows || view.is_in_focus(entry.score.id)) {
      draw_row(rank, entry, view, clicked);
      if (!view.is_local(entry.score.id) && ImGui::TableGetColumnCount() > score_columns) {
        ImGui::TableNextColumn();
        draw_admin_cell(entry, clicked.removal);
      }
    } else {
      ++omitted;
    }
  }
  return omitted;
}

}  // namespace

bool round_is_over(const cubes::Status& status) {
  return status.phase == cubes::Phase::won || status.phase == cubes::Phase::lost ||
         status.match.phase == cubes::MatchPhase::results;
}

ScoreboardClick draw_scoreboard(const WorldView& view, bool as_admin) {
  const bool clickable = as_admin || view.spectating();
  const widgets::Dialog dialog{"scores", px(as_admin ? 700 : 580),
                               (clickable ? ImGuiWindowFlags_NoNav : ImGuiWindowFlags_NoInputs) |
                                   ImGuiWindowFlags_NoFocusOnAppearing};
  draw_heading(view);

  const cubes::Status& status = view.status;
  const auto max_rows =
      static_cast<std::size_t>(std::max(4.0F, widgets::screen_size().y / px(23) - 14));
  std::size_t omitted = 0;
  ScoreboardClick clicked;
  if (ImGui::BeginTable("players", score_columns + (as_admin ? 1 : 0),
                        ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(34));
    ImGui::TableSetupColumn("Player", ImGuiTableColumnFlags_WidthStretch);
    const bool ball = status.match.ball;
    for (const char* heading : {status.has_match() ? "" : "Points", ball ? "Goals" : "Kills",
                                ball ? "" : "Deaths", "Ping"}) {
      ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthFixed, px(62));
    }
    if (as_admin) ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(116));
    for (int column = 0; column < ImGui::TableGetColumnCount(); ++column) {
      ImGui::TableNextColumn();
      widgets::caption(ImGui::TableGetColumnName());
    }

    if (status.match.teams) {
      const bool blue_leads = status.match.blue_score > status.match.red_score;
      const cubes::Team first = blue_leads ? cubes::Team::blue : cubes::Team::red;
      for (const cubes::Team team : {first, cubes::opponent_of(first)}) {
        draw_team_row(team, status.match);
        omitted += draw_rows(view, team, max_rows / 2 - 1, clicked);
      }
    } else {
      omitted = draw_rows(view, cubes::Team::none, max_rows, clicked);
    }
    ImGui::EndTable();
  }

  if (omitted > 0) widgets::caption(fmt::format("and {} more", omitted));
  if (view.spectating() && !view.ranking.empty())
    widgets::caption("Click a player to follow them.");
  if (round_is_over(view.status)) {
    widgets::text(status.has_match()
                      ? fmt::format("Next warm-up in {} s", status.match.seconds_left)
                      : fmt::format("Next round in {} s", status.seconds_left),
                  palette::muted, Font::bold);
  }
  return clicked;
}

}  // namespace client
