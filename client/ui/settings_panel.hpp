// The dialog that edits the display, mouse and key settings.
#pragma once

#include "client/settings/settings.hpp"

namespace client {

/// Changes take effect at once.
class SettingsPanel {
 public:
  explicit SettingsPanel(UserSettings& settings) : settings_{settings} {}

  bool open = false;

  /// Returns true if the panel consumed the key, as a new binding or as Esc.
  bool handle_key_press(KeyCode key);
  void draw(const std::string& problem);

 private:
  void draw_display();
  void draw_keys();
  void draw_key(KeyCode& slot);

  UserSettings& settings_;
  KeyCode* rebinding_ = nullptr;
};

}  // namespace client
