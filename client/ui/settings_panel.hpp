#pragma once

#include "client/settings/settings.hpp"

namespace client {

/// Changes take effect at once.
class SettingsPanel {
 public:
  explicit SettingsPanel(UserSettings& settings) : settings_{settings} {}

  bool open = false;

  /// True if it took the key, as a new binding or as Esc.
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
