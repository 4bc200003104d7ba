#include "client/window/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glad/gl.h>
#include <utf8proc.h>

#include <chrono>
#include <utility>

#include "net/platform/sleep.hpp"

namespace client {
namespace {

constexpr int minimised_frame_limit = 10;
constexpr double mode_change_seconds = 0.25;

std::string last_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description == nullptr ? "no reason was given" : description;
}

void push(GLFWwindow* handle, const InputEvent& event) {
  static_cast<Window*>(glfwGetWindowUserPointer(handle))->events().push(event);
}

// A Wayland compositor confirms a change of mode later, and GLFW does not say when. Until then, a
// frame larger than the screen is a protocol error, and the window's size may be the old mode's.
void wait_for_new_mode() {
  const double deadline = glfwGetTime() + mode_change_seconds;
  double left = mode_change_seconds;
  while (left > 0) {
    glfwWaitEventsTimeout(left);
    left = deadline - glfwGetTime();
  }
}

std::string to_upper_case(const char* letter) {
  utf8proc_int32_t code = 0;
  utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(letter), -1, &code);
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(utf8proc_toupper(code), bytes.data());
  return {bytes.begin(), bytes.begin() + length};
}

}  // namespace

Window::GlfwLibrary::GlfwLibrary() {
  // Otherwise macOS changes the working folder to the app bundle, and captures are saved there.
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
  if (glfwInit() == GLFW_TRUE) return;
  throw tickwire::Error{fmt::format(
      "there is no display for the window ({}); tickwire-bots joins without one", last_error())};
}

Window::GlfwLibrary::~GlfwLibrary() {
  glfwTerminate();
}

Window::Window(const UserSettings& settings)
    : vsync_{settings.vsync}, frame_limit_{settings.frame_limit} {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  // macOS has no other kind of core profile.
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SAMPLES, settings.smooth_edges ? 4 : 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "tickwire");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "tickwire");
#ifdef GLFW_WAYLAND_APP_ID  // Since GLFW 3.4.
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "tickwire");
#endif
  handle_ = glfwCreateWindow(settings.width, settings.height, "tickwire", nullptr, nullptr);
  if (handle_ == nullptr) {
    throw tickwire::Error{fmt::format("cannot open a window with OpenGL 3.3: {}", last_error())};
  }

  glfwMakeContextCurrent(handle_);
  if (gladLoadGL(glfwGetProcAddress) == 0) throw tickwire::Error{"cannot load OpenGL 3.3"};
  glfwSwapInterval(vsync_ ? 1 : 0);
  install_callbacks();
  frame_started_ = glfwGetTime();
}

void Window::install_callbacks() {
  using enum InputEvent::Kind;
  glfwSetWindowUserPointer(handle_, this);
  glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int code, int, int action, int modifiers) {
    if (action == GLFW_REPEAT || code == GLFW_KEY_UNKNOWN) return;
    const bool is_shortcut = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
    push(handle, {key, code, action == GLFW_PRESS, is_shortcut});
  });
  glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned code) {
    push(handle, {character, static_cast<int>(code)});
  });
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int code, int action, int) {
    push(handle, {button, code, action == GLFW_PRESS});
  });
  glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double, double steps) {
    push(handle, {.kind = scroll, .scroll = steps});
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
    if (count > 0) static_cast<Window*>(glfwGetWindowUserPointer(handle))->dropped_file_ = paths[0];
  });
  glfwSetWindowFocusCallback(handle_, [](GLFWwindow* handle, int focused) {
    push(handle, {.kind = focus, .down = focused == GLFW_TRUE});
  });
}

float Window::start_frame() {
  const bool minimised = glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
  const double due = frame_started_ + 1.0 / (minimised ? minimised_frame_limit : frame_limit_);
  const std::chrono::duration<double> left{due - glfwGetTime()};
  tickwire::sleep_until(std::chrono::steady_clock::now() +
                        std::chrono::duration_cast<tickwire::Duration>(left));

  glfwPollEvents();
  events_.start_frame();

  const glm::dvec2 before = pointer_;
  glfwGetCursorPos(handle_, &pointer_.x, &pointer_.y);
  drag_ = pointer_grabbed_ ? glm::vec2{pointer_ - before} : glm::vec2{};

  const double previous = std::exchange(frame_started_, glfwGetTime());
  return static_cast<float>(frame_started_ - previous);
}

void Window::show_frame() {
  glfwSwapBuffers(handle_);
}

void Window::sync(UserSettings& settings) {
  speaker_.set_volume(settings.volume);
  frame_limit_ = settings.frame_limit;
  if (std::exchange(vsync_, settings.vsync) != settings.vsync) glfwSwapInterval(vsync_ ? 1 : 0);

  const bool full_screen = glfwGetWindowMonitor(handle_) != nullptr;
  const Scaling now = scaling();
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (settings.full_screen && !full_screen && monitor != nullptr) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    // Wayland has no window positions: this returns zeros, and ignores them on leaving full screen.
    glfwGetWindowPos(handle_, &windowed_position_.x, &windowed_position_.y);
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    wait_for_new_mode();
  } else if (!settings.full_screen && full_screen) {
    const glm::ivec2 size = now.logical_to_screen({settings.width, settings.height});
    glfwSetWindowMonitor(handle_, nullptr, windowed_position_.x, windowed_position_.y, size.x,
                         size.y, GLFW_DONT_CARE);
    wait_for_new_mode();
  } else if (!full_screen && now.window_size.x > 0) {
    const auto [min, max] = UserSettings::window_size_range;
    settings.width = std::clamp(now.logical_size().x, min, max);
    settings.height = std::clamp(now.logical_size().y, min, max);

    // The window may have moved to a monitor with another scale.
    const glm::ivec2 min_size = now.logical_to_screen({min, min});
    if (std::exchange(min_size_, min_size) != min_size) {
      glfwSetWindowSizeLimits(handle_, min_size.x, min_size.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    }
  }
}

void Window::poll_gamepads(const UserSettings& settings, KeyReceiver receiver) {
  // Unlike a keyboard, a gamepad reports to every program at once.
  const bool focused = glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_TRUE;
  key_receiver_ = focused ? receiver : KeyReceiver::none;
  for (const PadEvent& event : gamepads_.poll()) {
    gamepad_keys_.translate(event, key_receiver_, settings, events_);
  }
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

bool Window::take_close_request() {
  const bool requested = glfwWindowShouldClose(handle_) == GLFW_TRUE;
  glfwSetWindowShouldClose(handle_, GLFW_FALSE);
  return requested;
}

glm::ivec2 Window::size() const {
  glm::ivec2 size{};
  glfwGetFramebufferSize(handle_, &size.x, &size.y);
  return size;
}

Scaling Window::scaling() const {
  Scaling scaling{.framebuffer_size = size()};
  glfwGetWindowSize(handle_, &scaling.window_size.x, &scaling.window_size.y);
  glfwGetWindowContentScale(handle_, &scaling.content_scale, nullptr);
  return scaling;
}

std::optional<glm::vec2> Window::pointer() const {
  if (glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_FALSE) return std::nullopt;
  return scaling().screen_to_pixels(pointer_);
}

void Window::grab_pointer(bool grab) {
  if (std::exchange(pointer_grabbed_, grab) == grab) return;
  glfwSetInputMode(handle_, GLFW_CURSOR, grab ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
  glfwGetCursorPos(handle_, &pointer_.x, &pointer_.y);
}

std::string key_label(KeyCode key) {
  switch (key) {
    case GLFW_KEY_UP:
      return "↑";
    case GLFW_KEY_LEFT:
      return "←";
    case GLFW_KEY_DOWN:
      return "↓";
    case GLFW_KEY_RIGHT:
      return "→";
    default:
      const char* printed = key < GLFW_KEY_KP_0 ? glfwGetKeyName(key, 0) : nullptr;
      return printed == nullptr ? key_name(key) : to_upper_case(printed);
  }
}

}  // namespace client
