#include "client/settings/watch_keys.hpp"

#include <GLFW/glfw3.h>

namespace client {
namespace {

/// In the order of WatchCommand.
constexpr std::array watch_keys{GLFW_KEY_Z,
                                GLFW_KEY_X,
                                GLFW_KEY_L,
                                GLFW_KEY_SPACE,
                                GLFW_KEY_DOWN,
                                GLFW_KEY_UP,
                                GLFW_KEY_LEFT,
                                GLFW_KEY_RIGHT,
                                GLFW_KEY_COMMA,
                                GLFW_KEY_PERIOD,
                                GLFW_KEY_LEFT_BRACKET,
                                GLFW_KEY_RIGHT_BRACKET,
                                GLFW_KEY_HOME,
                                GLFW_KEY_END};

bool moves_camera(KeyCode key, const Bindings& keys) {
  using enum InputAction;
  const auto bound = keys.action_of(key);
  return bound && bound->seat == 0 && bound->action != jump && bound->action != swing &&
         bound->action != shoot;
}

KeyCode keyboard_key(WatchCommand command) {
  return watch_keys.at(static_cast<std::size_t>(command));
}

}  // namespace

std::optional<KeyCode> usable_key(WatchCommand command, const Bindings& keys) {
  const KeyCode key = keyboard_key(command);
  return watch_command_of(key, keys) ? std::optional{key} : std::nullopt;
}

std::optional<WatchCommand> watch_command_of(KeyCode key, const Bindings& keys) {
  if (moves_camera(key, keys) || keys.shortcut_of(key)) return std::nullopt;

  for (std::size_t i = 0; i < watch_keys.size(); ++i) {
    const auto command = static_cast<WatchCommand>(i);
    if (key == keyboard_key(command) || key == gamepad_key(command)) return command;
  }
  return std::nullopt;
}

}  // namespace client
