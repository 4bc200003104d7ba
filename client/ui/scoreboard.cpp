#include "client/ui/scoreboard.hpp"

#include <fmt/format.h>

#include "client/scene/entity_models.hpp"
#include "client/ui/widgets.hpp"

namespace client {
namespace {

void draw_heading(const WorldView& view) {
  const cubes::Status& status = view.status;
  if (!round_is_over(status)) {
    widgets::text(view.map.name, palette::text, Font::heading);
    widgets::caption(fmt::format("{} playing", view.roster.size()));
    return;
  }

  const bool won = status.phase == cubes::Phase::won;
  widgets::text(won ? "Beacon lit!" : "Defeated", won ? palette::gold : palette::bad, Font::title);
  widgets::text(
      fmt::format(fmt::runtime(won ? "Round {} took {}:{:02}."
                                   : "The team ran out of lives in round {}, after {}:{:02}."),
                  status.round, status.round_seconds / 60, status.round_seconds % 60));
}

void draw_row(std::size_t rank, const cubes::Roster::Entry& entry, bool is_local) {
  const cubes::Score& score = entry.score;
  const auto cell = [](const std::string& content, Colour colour, Font face = Font::body) {
    ImGui::TableNextColumn();
    widgets::text(content, colour, face);
  };

  cell(std::to_string(rank), palette::muted);
  if (is_local) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, im(palette::gold, 0.14F));
  cell("■ " + entry.name, glm::mix(player_colour(entry.colour), palette::text, 0.25F), Font::bold);
  cell(std::to_string(score.points), palette::gold, Font::bold);
  cell(std::to_string(score.kills), palette::text);
  cell(std::to_string(score.deaths), palette::text);
  cell(score.away ? "away" : fmt::format("{} ms", score.ping_ms), palette::muted);
}

}  // namespace

bool round_is_over(const cubes::Status& status) {
  return status.phase == cubes::Phase::won || status.phase == cubes::Phase::lost;
}

void draw_scoreboard(const WorldView& view) {
  const widgets::Dialog dialog{"scores", px(580),
                               ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing};
  draw_heading(view);

  const auto max_rows =
      static_cast<std::size_t>(std::max(3.0F, widgets::screen_size().y / px(23) - 14));
  const auto ranking = view.roster.ranking();
  std::size_t omitted = 0;
  if (ImGui::BeginTable("players", 6, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(34));
    ImGui::TableSetupColumn("Player", ImGuiTableColumnFlags_WidthStretch);
    for (const char* heading : {"Points", "Kills", "Deaths", "Ping"}) {
      ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthFixed, px(62));
    }
    for (int column = 0; column < ImGui::TableGetColumnCount(); ++column) {
      ImGui::TableNextColumn();
      widgets::caption(ImGui::TableGetColumnName());
    }

    for (std::size_t i = 0; i < ranking.size(); ++i) {
      const bool is_local = view.is_local(ranking[i].score.id);
      if (i < max_rows || is_local) {
        draw_row(i + 1, ranking[i], is_local);
      } else {
        ++omitted;
      }
    }
    ImGui::EndTable();
  }

  if (omitted > 0) widgets::caption(fmt::format("and {} more", omitted));
  if (round_is_over(view.status)) {
    widgets::text(fmt::format("Next round in {} s", view.status.seconds_left), palette::muted,
                  Font::bold);
  }
}

}  // namespace client
