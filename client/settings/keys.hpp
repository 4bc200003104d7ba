// Which key does what. A key is GLFW's code, which names a position and not a letter.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tickwire/types.hpp"

namespace client {

using KeyCode = int;
inline constexpr KeyCode no_key = -1;

/// What each seat has a key for.
enum class InputAction {
  forward,
  left,
  back,
  right,
  turn_left,
  turn_right,
  run,
  jump,
  swing,
  shoot,
  dig,
  raise,
};
inline constexpr std::size_t action_count = 12;

/// What the window has one key for.
enum class Shortcut {
  scores,
  partner,
  zoom_out,
  zoom_in,
  help,
  server_view,
  network,
  capture,
  full_screen,
};
inline constexpr std::size_t shortcut_count = 9;

/// A binding's name in the settings file, and its caption in the window.
struct BindingName {
  std::string_view stored;
  std::string_view caption;
};

/// In the order of their enums.
std::span<const BindingName, action_count> action_names();
std::span<const BindingName, shortcut_count> shortcut_names();

struct Bindings {
  struct SeatAction {
    int seat = 0;
    InputAction action{};
  };

  /// The defaults, which fit two players on a laptop.
  Bindings();

  std::array<std::array<KeyCode, action_count>, tickwire::max_seats> seats;
  std::array<KeyCode, shortcut_count> shortcuts;

  [[nodiscard]] KeyCode key(int seat, InputAction action) const {
    return seats.at(seat).at(static_cast<std::size_t>(action));
  }
  [[nodiscard]] KeyCode key(Shortcut shortcut) const {
    return shortcuts.at(static_cast<std::size_t>(shortcut));
  }
  [[nodiscard]] std::optional<SeatAction> action_of(KeyCode key) const;
  [[nodiscard]] std::optional<Shortcut> shortcut_of(KeyCode key) const;

  /// Puts `key` in `slot`, which is one of ours. Whatever had that key gets the slot's old one, so
  /// no key does two things and nothing is left without a key.
  void rebind(KeyCode& slot, KeyCode key);

  friend bool operator==(const Bindings&, const Bindings&) = default;
};

/// The name of the key at that position on a US keyboard. Empty for a key that cannot be bound:
/// Enter and Esc always work the chat and the menu.
std::string key_name(KeyCode key);

/// Ignores letter case and spaces. `no_key` if there is none.
KeyCode key_named(std::string_view name);

}  // namespace client
