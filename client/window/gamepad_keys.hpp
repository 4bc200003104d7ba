// Turns a gamepad's buttons into presses of the keys that do the same, so that the game and every
// menu take a gamepad with no code of their own.
#pragma once

#include <map>
#include <utility>

#include "client/settings/settings.hpp"
#include "client/window/events.hpp"
#include "client/window/gamepads.hpp"

namespace client {

/// What receives a gamepad's key presses.
enum class KeyReceiver { game, menu, text_field, none };

/// `typing` is true while a text field has the keyboard.
KeyReceiver gamepad_receiver(bool in_menu, bool typing);

/// The seat that the gamepad in `slot` plays. This is also the slot of the gamepad for a seat.
int seat_of_pad(int slot, const UserSettings& settings);

enum class PadLayout { player, spectator, replay };

class GamepadKeys {
 public:
  /// Both are set by the game. Without a partner, the second seat's A button adds one.
  PadLayout layout = PadLayout::player;
  bool has_partner = false;

  void translate(const PadEvent& event, KeyReceiver receiver, const UserSettings& settings,
                 InputEventQueue& queue);

 private:
  [[nodiscard]] KeyCode key_in_game(PadButton button, int seat, const Bindings& keys) const;

  /// A button releases the key that it pressed, even if a menu has opened or closed since.
  std::map<std::pair<int, PadButton>, KeyCode> pressed_;
};

}  // namespace client
