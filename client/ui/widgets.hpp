// The pieces that the window's dialogues are made of.
#pragma once

#include <string>

#include "client/ui/paint.hpp"

namespace client::widgets {

/// A window without a frame, as tall as its contents but no taller than the screen, from its
/// construction to the end of its scope. `anchor` is as in paint::Style.
class Dialog {
 public:
  Dialog(const char* id, glm::vec2 at, glm::vec2 anchor, float width, ImGuiWindowFlags flags = 0);
  /// In the middle of the screen.
  Dialog(const char* id, float width, ImGuiWindowFlags flags = 0);
  ~Dialog() { ImGui::End(); }
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;
};

/// Whether Tab stops at what is drawn within its scope. It always does at a `field`.
class TabStops {
 public:
  explicit TabStops(bool stop);
  ~TabStops();
  TabStops(const TabStops&) = delete;
  TabStops& operator=(const TabStops&) = delete;
};

glm::vec2 screen_size();
bool is_pressed(ImGuiKey key, bool repeats);

/// Wrapped, and never read as a format.
void text(std::string_view content, Colour colour = palette::text, Font face = Font::body);
void caption(std::string_view content);
/// With moving dots after it.
void waiting(const std::string& content);

/// `share` is of the width that is left. Enter presses it too when it has the focus.
bool button(const char* label, float fraction = 1, float height = 36);
bool primary_button(const char* label, float fraction = 1);

/// As wide as there is room. True when Enter is pressed in it.
bool field(const char* id, const char* hint, std::string& value, ImGuiInputTextFlags flags = 0);

}  // namespace client::widgets
