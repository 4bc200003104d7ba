// The ImGui widgets that the menus and panels are built from.
#pragma once

#include <string>

#include "client/ui/paint.hpp"

namespace client::widgets {

/// Begins a borderless ImGui window, and ends it on destruction. The window is as tall as its
/// contents, up to the screen's height. `anchor` is as in paint::Style.
class Dialog {
 public:
  Dialog(const char* id, glm::vec2 at, glm::vec2 anchor, float width, ImGuiWindowFlags flags = 0);
  /// In the middle of the screen.
  Dialog(const char* id, float width, ImGuiWindowFlags flags = 0);
  ~Dialog() { ImGui::End(); }
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;
};

/// Sets whether Tab focuses the widgets drawn in this scope. Tab always focuses a `field`.
class TabStops {
 public:
  explicit TabStops(bool stop);
  ~TabStops();
  TabStops(const TabStops&) = delete;
  TabStops& operator=(const TabStops&) = delete;
};

glm::vec2 screen_size();
bool is_pressed(ImGuiKey key, bool repeats);

/// Wrapped text, never interpreted as a format string.
void text(std::string_view content, Colour colour = palette::text, Font face = Font::body);
void caption(std::string_view content);
/// Text followed by animated dots.
void waiting(const std::string& content);

/// Takes `fraction` of the remaining width. Enter also presses the button while it has the focus.
bool button(const char* label, float fraction = 1, float height = 36);
bool primary_button(const char* label, float fraction = 1);
/// ImGui's own button, with a label in any script.
bool plain_button(const std::string& label, float width);

/// A text field that fills the remaining width. Returns true when Enter is pressed in it. Use no
/// other kind: ImGui's own fields would return stand-ins for emoji.
bool field(const char* id, const char* hint, std::string& value, ImGuiInputTextFlags flags = 0);

}  // namespace client::widgets
