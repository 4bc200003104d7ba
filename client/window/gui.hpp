// Sets up Dear ImGui, forwards input to it, and reloads its fonts when the UI scale changes.
#pragma once

#include <array>

#include "client/window/unicode_text.hpp"
#include "client/window/window.hpp"

namespace client {

/// Belongs to the Gui. Screens need not call it: `paint` and `widgets` pass all text through it.
UnicodeText& unicode_text();

class Gui {
 public:
  explicit Gui(Window& window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  void handle_event(const InputEvent& event);
  /// `user_scale` multiplies the display's scale, but is reduced if the UI would not fit the
  /// window.
  void start_frame(float user_scale);
  void draw();

 private:
  void update_modifiers(const InputEvent& key);

  Window& window_;
  UnicodeText text_;
  float scale_ = 0;
  /// Shift, Ctrl, Alt and Super: the left keys, and then the right ones.
  std::array<bool, 8> held_modifiers_{};
};

}  // namespace client
