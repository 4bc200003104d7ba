// What the user did, in order, dealt out to frames.
#pragma once

#include <deque>
#include <optional>

namespace client {

struct InputEvent {
  enum class Kind { key, character, button, scroll, focus };

  Kind kind = Kind::key;
  /// GLFW's key or button, or a code point.
  int code = 0;
  bool down = false;
  /// Ctrl is held, or Super, which is Cmd on macOS.
  bool is_shortcut = false;
  double scroll = 0;

  [[nodiscard]] bool is_release() const {
    return !down && (kind == Kind::key || kind == Kind::button);
  }
};

/// ImGui looks at the keyboard once a frame. In a slow window it would miss a short press of
/// Backspace, or take it before the letters that came first. So a frame's share of the events ends
/// at any key that edits text, moves the focus or presses a button.
class InputEventQueue {
 public:
  /// Events past this are dropped, but for releases: a key must never stick.
  static constexpr std::size_t max_events = 4096;

  void push(const InputEvent& event);

  void start_frame();
  /// Empty once this frame has had its share. Unless ImGui has the keyboard, that is all of them.
  std::optional<InputEvent> next(bool for_imgui);

  /// Keeps what follows until a text box or a dialogue that has just opened can take it.
  void wait_for_focus();

 private:
  std::deque<InputEvent> events_;
  bool frame_is_full_ = false;
  int frames_to_wait_ = 0;
};

}  // namespace client
