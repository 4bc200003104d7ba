// The dialog that edits the display, sound, mouse, gamepad and key settings.
#pragma once

#include "client/settings/settings.hpp"
#include "client/window/gamepads.hpp"

namespace client {

/// Changes take effect at once.
class SettingsPanel {
 public:
  SettingsPanel(UserSettings& settings, const Gamepads& gamepads)
      : settings_{settings}, gamepads_{gamepads} {}

  bool open = false;

  /// Returns true if the panel consumed the key, as a new binding or as Esc.
  bool handle_key_press(KeyCode key);
  void draw(const std::string& problem);

 private:
  void draw_display();
  void draw_sound_and_gamepads();
  void draw_keys();
  void draw_key(KeyCode& slot);

  UserSettings& settings_;
  const Gamepads& gamepads_;
  KeyCode* rebinding_ = nullptr;
};

}  // namespace client
