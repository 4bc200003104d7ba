// The GLFW window and its OpenGL context, with the gamepads and the audio device.
#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <utility>

#include "client/audio/speaker.hpp"
#include "client/settings/settings.hpp"
#include "client/window/events.hpp"
#include "client/window/gamepad_keys.hpp"
#include "client/window/scaling.hpp"

struct GLFWwindow;

namespace client {

class Window {
 public:
  /// Throws tickwire::Error if there is no display, or no OpenGL 3.3.
  explicit Window(const UserSettings& settings);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Sleeps to keep to the frame limit, polls events, and returns the seconds since the last frame.
  float start_frame();
  void show_frame();

  /// Applies the full screen, vsync, frame limit and volume settings, and records the size.
  void sync(UserSettings& settings);
  void set_title(const std::string& title);

  /// True once for each click on the window's close button.
  bool take_close_request();
  /// The file that was dropped on the window since the last call, or empty.
  std::filesystem::path take_dropped_file() { return std::exchange(dropped_file_, {}); }
  InputEventQueue& events() { return events_; }
  Speaker& speaker() { return speaker_; }

  /// Adds the gamepads' buttons to `events`, as the keys that do the same for `receiver`.
  void poll_gamepads(const UserSettings& settings, KeyReceiver receiver);
  [[nodiscard]] const Gamepads& gamepads() const { return gamepads_; }
  GamepadKeys& gamepad_keys() { return gamepad_keys_; }
  /// As of the last `poll_gamepads`. The sticks must do nothing unless this is the game.
  [[nodiscard]] KeyReceiver key_receiver() const { return key_receiver_; }

  /// In pixels. Zero while minimised.
  [[nodiscard]] glm::ivec2 size() const;
  [[nodiscard]] Scaling scaling() const;
  [[nodiscard]] GLFWwindow* handle() const { return handle_; }

  /// In pixels from the top left. Empty while another window has the focus.
  [[nodiscard]] std::optional<glm::vec2> pointer() const;
  /// A grabbed pointer is hidden, and is not stopped by the edges of the screen.
  void grab_pointer(bool grab);
  [[nodiscard]] bool pointer_grabbed() const { return pointer_grabbed_; }
  /// How far the grabbed pointer moved since the last frame. In screen coordinates, so that mouse
  /// sensitivity does not depend on the display's scale.
  [[nodiscard]] glm::vec2 drag() const { return drag_; }

 private:
  struct GlfwLibrary {
    GlfwLibrary();
    ~GlfwLibrary();
  };

  void install_callbacks();

  GlfwLibrary library_;
  GLFWwindow* handle_ = nullptr;
  InputEventQueue events_;
  Speaker speaker_;
  Gamepads gamepads_;
  GamepadKeys gamepad_keys_;
  KeyReceiver key_receiver_ = KeyReceiver::menu;
  std::string title_;
  std::filesystem::path dropped_file_;
  bool vsync_;
  int frame_limit_;
  double frame_started_ = 0;
  glm::ivec2 windowed_position_{64};
  glm::ivec2 min_size_{};
  bool pointer_grabbed_ = false;
  glm::dvec2 pointer_{};
  glm::vec2 drag_{};
};

/// The key's label in the user's keyboard layout.
std::string key_label(KeyCode key);

}  // namespace client
