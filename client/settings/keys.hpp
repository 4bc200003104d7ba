// Key bindings. A key is a GLFW key code, which identifies a physical position, not a letter.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "tickwire/types.hpp"

namespace client {

using KeyCode = int;
inline constexpr KeyCode no_key = -1;

/// The actions for which each local player has a separate key.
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

/// The commands whose keys both local players share.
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

/// A binding's name in the settings file, and its caption in the window.
struct BindingName {
  std::string_view stored;
  std::string_view caption;
};

/// Both tables are in the order of their enums.
inline constexpr auto action_names = std::to_array<BindingName>({
    {"forward", "Forward"},
    {"left", "Left"},
    {"back", "Back"},
    {"right", "Right"},
    {"turn_left", "Turn left"},
    {"turn_right", "Turn right"},
    {"run", "Run"},
    {"jump", "Jump"},
    {"sword", "Sword"},
    {"shoot", "Shoot"},
    {"dig", "Dig"},
    {"raise", "Raise"},
});
inline constexpr std::size_t action_count = action_names.size();

inline constexpr auto shortcut_names = std::to_array<BindingName>({
    {"scores", "Scores"},
    {"partner", "Second player"},
    {"zoom_out", "Zoom out"},
    {"zoom_in", "Zoom in"},
    {"help", "Show the keys"},
    {"server_view", "Server's view"},
    {"network", "Network panel"},
    {"capture", "Capture link"},
    {"full_screen", "Full screen"},
});
inline constexpr std::size_t shortcut_count = shortcut_names.size();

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

  /// Binds `key` to `slot`, an element of `seats` or `shortcuts`. If `key` is already in use, the
  /// two bindings swap, so that every binding keeps a key of its own.
  void rebind(KeyCode& slot, KeyCode key);

  friend bool operator==(const Bindings&, const Bindings&) = default;
};

/// The name of the key at that position on a US keyboard. Empty for a key that cannot be bound:
/// Enter and Esc are reserved for the chat and the menu.
std::string key_name(KeyCode key);

/// The inverse of `key_name`, ignoring letter case and spaces. An unknown name gives `no_key`.
KeyCode key_named(std::string_view name);

}  // namespace client
