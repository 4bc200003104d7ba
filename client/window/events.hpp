// Keyboard, mouse and focus events, and the queue that spreads them over frames.
#pragma once

#include <deque>
#include <optional>

namespace client {

struct InputEvent {
  enum class Kind { key, character, button, scroll, focus };

  Kind kind = Kind::key;
  /// A GLFW key or mouse button code, or a Unicode code point for `character`.
  int code = 0;
  bool down = false;
  /// Whether Ctrl or Super (Cmd on macOS) is held.
  bool is_shortcut = false;
  double scroll = 0;

  [[nodiscard]] bool is_release() const {
    return !down && (kind == Kind::key || kind == Kind::button);
  }
};

/// ImGui samples the keyboard once per frame. At a low frame rate it would miss a short press of
/// Backspace, or apply it before letters that were typed earlier. So a frame's events end at any
/// key that edits text, moves the focus or presses a button.
class InputEventQueue {
 public:
  /// Further events are dropped, except releases, so that a key never sticks.
  static constexpr std::size_t max_events = 4096;

  void push(const InputEvent& event);

  void start_frame();
  /// Empty when this frame has no more events. Unless `for_imgui` is set, a frame gets them all.
  std::optional<InputEvent> next(bool for_imgui);

  /// Delays later events until a newly opened text box or dialog has the keyboard focus.
  void wait_for_focus();
  /// Drops the character that the key just handled has typed, if it typed one.
  void drop_typed_character();

 private:
  std::deque<InputEvent> events_;
  bool frame_is_full_ = false;
  int frames_to_wait_ = 0;
};

}  // namespace client
