// Sets up Dear ImGui, forwards input to it, and reloads its fonts when the UI scale changes.
#pragma once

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
  Window& window_;
  UnicodeText text_;
  float scale_ = 0;
};

}  // namespace client
