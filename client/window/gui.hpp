// ImGui: its lifetime, its input, and fonts that follow the scale.
#pragma once

#include "client/window/window.hpp"

struct ImFont;

namespace client {

enum class Font { body, small, bold, heading, title };
ImFont* font(Font which);
float font_size(Font which);

/// Pixels for a length that was designed at a scale of 1.
float px(float length);

class Gui {
 public:
  explicit Gui(Window& window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  void handle_event(const InputEvent& event);
  /// `user_scale` comes on top of the display's, as far as the window has room.
  void start_frame(float user_scale);
  void draw();

 private:
  Window& window_;
  float scale_ = 0;
};

}  // namespace client
