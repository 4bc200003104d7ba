#include "client/window/gamepad_keys.hpp"

#include <GLFW/glfw3.h>

#include "client/settings/watch_keys.hpp"

namespace client {
namespace {

KeyCode key_in_menu(PadButton button, KeyReceiver receiver) {
  switch (button) {
    case PadButton::a:
      return receiver == KeyReceiver::text_field ? GLFW_KEY_ENTER : GLFW_KEY_SPACE;
    case PadButton::b:
    case PadButton::start:
      return GLFW_KEY_ESCAPE;
    case PadButton::dpad_up:
      return GLFW_KEY_UP;
    case PadButton::dpad_down:
      return GLFW_KEY_DOWN;
    case PadButton::dpad_left:
      return GLFW_KEY_LEFT;
    case PadButton::dpad_right:
      return GLFW_KEY_RIGHT;
    default:
      return no_key;
  }
}

std::optional<WatchCommand> command_when_watching(PadButton button, PadLayout layout) {
  if (button == PadButton::left_bumper) return WatchCommand::previous_player;
  if (button == PadButton::right_bumper) return WatchCommand::next_player;
  if (button == PadButton::x) return WatchCommand::other_land;
  if (layout != PadLayout::replay) return std::nullopt;

  switch (button) {
    case PadButton::a:
      return WatchCommand::pause;
    case PadButton::dpad_up:
      return WatchCommand::faster;
    case PadButton::dpad_down:
      return WatchCommand::slower;
    case PadButton::dpad_left:
      return WatchCommand::skip_back;
    case PadButton::dpad_right:
      return WatchCommand::skip_forward;
    case PadButton::right_trigger:
      return WatchCommand::next_mark;
    default:
      return std::nullopt;
  }
}

}  // namespace

KeyReceiver gamepad_receiver(bool in_menu, bool typing) {
  if (in_menu) return typing ? KeyReceiver::text_field : KeyReceiver::menu;
  // Otherwise one player's jump would send the other's unfinished chat line.
  return typing ? KeyReceiver::none : KeyReceiver::game;
}

int seat_of_pad(int slot, const UserSettings& settings) {
  return settings.first_gamepad_player == 1 ? slot : 1 - slot;
}

void GamepadKeys::translate(const PadEvent& event, KeyReceiver receiver,
                            const UserSettings& settings, InputEventQueue& queue) {
  if (!event.down) {
    const auto pressed = pressed_.extract({event.slot, event.button});
    if (pressed) queue.push({.code = pressed.mapped()});
    return;
  }
  if (receiver == KeyReceiver::none) return;

  const KeyCode key =
      receiver == KeyReceiver::game
          ? key_in_game(event.button, seat_of_pad(event.slot, settings), settings.keys)
          : key_in_menu(event.button, receiver);
  if (key == no_key) return;
  pressed_[{event.slot, event.button}] = key;
  queue.push({.code = key, .down = true});
}

KeyCode GamepadKeys::key_in_game(PadButton button, int seat, const Bindings& keys) const {
  if (layout != PadLayout::player) {
    if (const auto command = command_when_watching(button, layout)) return gamepad_key(*command);
    seat = 0;
  }

  switch (button) {
    case PadButton::a:
      return seat == 1 && !has_partner ? keys.key(Shortcut::partner)
                                       : keys.key(seat, InputAction::jump);
    case PadButton::b:
      return keys.key(seat, InputAction::dig);
    case PadButton::x:
      return keys.key(seat, InputAction::swing);
    case PadButton::y:
      return keys.key(seat, InputAction::raise);
    case PadButton::left_trigger:
      return keys.key(seat, InputAction::run);
    case PadButton::right_trigger:
      return keys.key(seat, InputAction::shoot);
    case PadButton::back:
      return keys.key(Shortcut::scores);
    case PadButton::start:
      return GLFW_KEY_ESCAPE;
    case PadButton::dpad_up:
      return keys.key(Shortcut::zoom_in);
    case PadButton::dpad_down:
      return keys.key(Shortcut::zoom_out);
    default:
      return no_key;
  }
}

}  // namespace client
