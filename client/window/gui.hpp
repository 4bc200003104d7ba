// Sets up Dear ImGui, forwards input to it, and reloads its fonts when the UI scale changes.
#pragma once

#include "client/window/window.hpp"

struct ImFont;

namespace client {

enum class Font { body, small, bold, heading, title };
ImFont* font(Font which);
float font_size(Font which);

/// Converts a length at UI scale 1 to pixels at the current scale.
float px(float length);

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
  float scale_ = 0;
};

}  // namespace client
