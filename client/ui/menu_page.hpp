// The frame that all pages of the main menu share.
#pragma once

#include <string>

#include "client/ui/widgets.hpp"

namespace client {

/// Begins a dialog on the left of the screen, with the game's title. Ends it on destruction.
class MenuPage {
 public:
  explicit MenuPage(const char* id, ImGuiWindowFlags flags = 0);

 private:
  widgets::Dialog dialog_;
  /// Tab then moves only between text fields, in every version of ImGui.
  widgets::TabStops only_fields_{false};
};

/// Shows why something failed, with a capital letter. Shows nothing if `reason` is empty.
void draw_reason(std::string reason);

/// Shows a fingerprint or a public key under a caption, with a button that copies it.
void draw_copyable(const std::string& caption, const std::string& value);

}  // namespace client
