#include "client/ui/key_help.hpp"

#include <algorithm>
#include <ranges>
#include <string>
#include <vector>

#include "client/settings/watch_keys.hpp"
#include "client/ui/widgets.hpp"

namespace client {
namespace {

struct KeyHelpRow {
  std::vector<std::string> labels;
  std::string_view caption;
};

constexpr float key_row_height = 22;

glm::vec2 draw_rows(glm::vec2 at, glm::vec2 anchor, const std::vector<KeyHelpRow>& rows) {
  const paint::Style style{.font = Font::small, .anchor = {0, 0.5F}};
  const glm::vec2 margin = px(10, 8);
  const float gap = px(3);
  const float row_height = px(key_row_height);

  float captions = 0;
  float keys = 0;
  for (const KeyHelpRow& row : rows) {
    float width = 0;
    for (const std::string& label : row.labels) width += paint::keycap_size(label).x + gap;
    keys = std::max(keys, width);
    captions = std::max(captions, paint::measure(row.caption, style).x);
  }

  const glm::vec2 size =
      glm::vec2{keys + px(5) + captions, row_height * static_cast<float>(rows.size()) - gap} +
      margin * 2.0F;
  at -= size * anchor;
  paint::panel(at, size, 0.85F);

  at += margin + glm::vec2{keys, 0};
  for (const KeyHelpRow& row : rows) {
    float x = at.x;
    for (const std::string& label : std::views::reverse(row.labels)) {
      x -= paint::keycap_size(label).x + gap;
      paint::keycap({x, at.y}, label);
    }
    paint::text(at + px(5, 9), row.caption, style);
    at.y += row_height;
  }
  return size;
}

bool is_watching(KeyHelp whose) {
  return whose == KeyHelp::spectator || whose == KeyHelp::replay;
}

KeyHelpRow action_row(const Bindings& keys, int seat, std::initializer_list<InputAction> actions,
                      std::string_view caption) {
  KeyHelpRow row{.caption = caption};
  for (const InputAction action : actions) row.labels.push_back(key_label(keys.key(seat, action)));
  return row;
}

std::vector<KeyHelpRow> player_gamepad_rows(bool on_pitch) {
  if (on_pitch) {
    return {{{"Left stick"}, "move"},
            {{"Right stick"}, "look around"},
            {{"LT"}, "run"},
            {{"A"}, "jump"},
            {{"X", "RT"}, "kick, lob"}};
  }
  return {{{"Left stick"}, "move"}, {{"Right stick"}, "look around"}, {{"LT"}, "run"},
          {{"A"}, "jump, climb"},   {{"X", "RT"}, "sword, shoot"},    {{"B", "Y"}, "dig, raise"}};
}

std::vector<KeyHelpRow> player_key_rows(const Bindings& keys, int seat, bool on_pitch) {
  using enum InputAction;
  std::vector rows{action_row(keys, seat, {forward, left, back, right}, "move"),
                   action_row(keys, seat, {turn_left, turn_right}, "turn"),
                   action_row(keys, seat, {run}, "run"),
                   action_row(keys, seat, {jump}, on_pitch ? "jump" : "jump, climb"),
                   action_row(keys, seat, {swing, shoot}, on_pitch ? "kick, lob" : "sword, shoot")};
  if (!on_pitch) rows.push_back(action_row(keys, seat, {dig, raise}, "dig, raise"));
  if (seat == 0) {
    rows.push_back({{key_label(keys.key(Shortcut::shoot_at_pointer))},
                    on_pitch ? "lob there" : "shoot there"});
    rows.push_back({{key_label(keys.key(Shortcut::look))}, "look around"});
  }
  return rows;
}

std::vector<KeyHelpRow> spectator_gamepad_rows(KeyHelp whose) {
  std::vector<KeyHelpRow> rows{{{"LB", "RB"}, "follow a player"}, {{"Left stick"}, "fly"},
                               {{"Right stick"}, "look around"},  {{"LT"}, "fly faster"},
                               {{"B", "Y"}, "down, up"},          {{"X"}, "other land"}};
  if (whose == KeyHelp::replay) {
    rows.insert(rows.end(), {{{"A"}, "pause"}, {{"D-pad"}, "seek, speed"}, {{"RT"}, "next mark"}});
  }
  return rows;
}

std::vector<KeyHelpRow> spectator_key_rows(const Bindings& keys, KeyHelp whose) {
  std::vector<KeyHelpRow> rows;
  const auto add = [&](std::initializer_list<WatchCommand> commands, std::string_view caption) {
    KeyHelpRow row{.caption = caption};
    for (const WatchCommand command : commands) {
      if (const auto key = usable_key(command, keys)) row.labels.push_back(key_label(*key));
    }
    if (!row.labels.empty()) rows.push_back(row);
  };

  using enum InputAction;
  using enum WatchCommand;
  add({previous_player, next_player}, "follow a player");
  rows.push_back(action_row(keys, 0, {forward, left, back, right}, "fly"));
  rows.push_back(action_row(keys, 0, {run}, "fly faster"));
  rows.push_back(action_row(keys, 0, {dig, raise}, "down, up"));
  rows.push_back(action_row(keys, 0, {turn_left, turn_right}, "turn"));
  add({other_land}, "other land");
  if (whose != KeyHelp::replay) return rows;

  add({pause}, "pause");
  add({skip_back, skip_forward}, "skip 5 s");
  add({slower, faster}, "speed");
  add({step_back, step_forward}, "one frame");
  add({previous_mark, next_mark}, "jump to a mark");
  return rows;
}

}  // namespace

glm::vec2 draw_seat_keys(glm::vec2 corner, const Bindings& keys, KeyHelp whose, int seat,
                         bool has_gamepad, bool on_pitch) {
  if (is_watching(whose)) {
    return draw_rows(corner, {1, 1},
                     has_gamepad ? spectator_gamepad_rows(whose) : spectator_key_rows(keys, whose));
  }
  return draw_rows(
      corner, {1, 1},
      has_gamepad ? player_gamepad_rows(on_pitch) : player_key_rows(keys, seat, on_pitch));
}

void draw_shortcuts(float top, float bottom, const UserSettings& settings, KeyHelp whose,
                    bool has_partner, bool partner_has_gamepad) {
  const auto label = [&](Shortcut shortcut) { return key_label(settings.keys.key(shortcut)); };
  std::vector<KeyHelpRow> rows;
  const auto add = [&](Shortcut shortcut, std::string_view caption) {
    rows.push_back({{label(shortcut)}, caption});
  };

  if (!is_watching(whose)) {
    add(Shortcut::partner, has_partner ? "drop player 2" : "add player 2");
    if (!has_partner && partner_has_gamepad) rows[0].labels.emplace_back("Gamepad A");
  }
  if (settings.show_keys) {
    if (whose != KeyHelp::replay)
      add(Shortcut::chat, is_watching(whose) ? "read the chat" : "chat");
    add(Shortcut::scores, "scores");
    rows.push_back({{label(Shortcut::zoom_out), label(Shortcut::zoom_in)}, "zoom"});
    if (whose == KeyHelp::host) add(Shortcut::server_view, "server's view");
    if (is_watching(whose)) add(Shortcut::server_view, "map");
    if (whose != KeyHelp::replay) add(Shortcut::network, "network");
    rows.push_back({{"Esc"}, "menu"});
  }
  add(Shortcut::help, settings.show_keys ? "hide keys" : "show keys");
  const auto height = [&] { return px(key_row_height) * static_cast<float>(rows.size()) + px(16); };
  while (rows.size() > 1 && top + height() > bottom) rows.erase(rows.end() - 2);
  draw_rows({widgets::screen_size().x - px(12), top}, {1, 0}, rows);
}

}  // namespace client
