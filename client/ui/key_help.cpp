#include "client/ui/key_help.hpp"

#include <algorithm>
#include <ranges>
#include <string>
#include <vector>

#include "client/ui/widgets.hpp"

namespace client {
namespace {

struct KeyHelpRow {
  std::vector<std::string> labels;
  std::string_view caption;
};

float draw_rows(glm::vec2 at, glm::vec2 anchor, const std::vector<KeyHelpRow>& rows) {
  const paint::Style style{.font = Font::small, .anchor = {0, 0.5F}};
  const glm::vec2 margin = px(10, 8);
  const float gap = px(3);
  const float row_height = px(22);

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
  return size.x;
}

}  // namespace

float draw_seat_keys(const Viewport& viewport, const Bindings& keys, int seat, bool has_gamepad) {
  const glm::vec2 corner = viewport.origin + viewport.size - px(12);
  if (has_gamepad) {
    return draw_rows(corner, {1, 1},
                     {{{"Left stick"}, "move"},
                      {{"Right stick"}, "look around"},
                      {{"LT"}, "run"},
                      {{"A"}, "jump, climb"},
                      {{"X", "RT"}, "sword, shoot"},
                      {{"B", "Y"}, "dig, raise"}});
  }

  using enum InputAction;
  const auto row = [&](std::initializer_list<InputAction> actions, std::string_view caption) {
    KeyHelpRow result{.caption = caption};
    for (const InputAction action : actions) {
      result.labels.push_back(key_label(keys.key(seat, action)));
    }
    return result;
  };

  std::vector rows{row({forward, left, back, right}, "move"),
                   row({turn_left, turn_right}, "turn"),
                   row({run}, "run"),
                   row({jump}, "jump, climb"),
                   row({swing, shoot}, "sword, shoot"),
                   row({dig, raise}, "dig, raise")};
  if (seat == 0) {
    rows.push_back({{key_label(keys.key(Shortcut::shoot_at_pointer))}, "shoot there"});
    rows.push_back({{key_label(keys.key(Shortcut::look))}, "look around"});
  }
  return draw_rows(corner, {1, 1}, rows);
}

void draw_shortcuts(float top, const UserSettings& settings, bool has_partner, bool hosting,
                    bool partner_has_gamepad) {
  const auto label = [&](Shortcut shortcut) { return key_label(settings.keys.key(shortcut)); };
  const auto row = [&](Shortcut shortcut, std::string_view caption) {
    return KeyHelpRow{{label(shortcut)}, caption};
  };

  std::vector rows{row(Shortcut::partner, has_partner ? "drop player 2" : "add player 2")};
  if (!has_partner && partner_has_gamepad) rows[0].labels.emplace_back("Gamepad A");
  if (settings.show_keys) {
    rows.push_back(row(Shortcut::chat, "chat"));
    rows.push_back(row(Shortcut::scores, "scores"));
    rows.push_back({{label(Shortcut::zoom_out), label(Shortcut::zoom_in)}, "zoom"});
    if (hosting) rows.push_back(row(Shortcut::server_view, "server's view"));
    rows.push_back(row(Shortcut::network, "network"));
    rows.push_back({{"Esc"}, "menu"});
  }
  rows.push_back(row(Shortcut::help, settings.show_keys ? "hide keys" : "show keys"));
  draw_rows({widgets::screen_size().x - px(12), top}, {1, 0}, rows);
}

}  // namespace client
