// The fixed keys of spectators and of the replay viewer.
#pragma once

#include <optional>

#include "client/settings/keys.hpp"

namespace client {

/// The first three also work in a live game.
enum class WatchCommand {
  previous_player,
  next_player,
  other_land,
  pause,
  slower,
  faster,
  skip_back,
  skip_forward,
  step_back,
  step_forward,
  previous_mark,
  next_mark,
  start,
  end,
};

/// The code that a gamepad presses. No binding can take it away.
constexpr KeyCode gamepad_key(WatchCommand command) {
  return 2000 + static_cast<int>(command);
}

/// The command's key on the keyboard, unless the user has given that key another use.
std::optional<KeyCode> usable_key(WatchCommand command, const Bindings& keys);

/// Empty also for a key that the user has bound to a shortcut, or to moving the camera.
std::optional<WatchCommand> watch_command_of(KeyCode key, const Bindings& keys);

}  // namespace client
