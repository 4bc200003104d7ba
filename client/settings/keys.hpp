// Key bindings. A key is a GLFW key code, which identifies a physical position, not a letter,
// or else a mouse button.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "tickwire/types.hpp"

namespace client {

using KeyCode = int;
inline constexpr KeyCode no_key = -1;

inline constexpr int mouse_button_count = 5;
/// `button` is GLFW's and ImGui's number: 0 is the left button, 1 the right and 2 the middle.
constexpr KeyCode mouse_key(int button) {
  return 1000 + button;
}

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
  chat,
  shoot_at_pointer,
  look,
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
    {"chat", "Chat"},
    {"shoot_at_pointer", "Shoot at pointer"},
    {"look", "Look around"},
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
/// Esc is reserved for the menu.
std::string key_name(KeyCode key);

/// The inverse of `key_name`, ignoring letter case and spaces. An unknown name gives `no_key`.
KeyCode key_named(std::string_view name);

/// The key that a shortcut such as Ctrl+V should see, when `key` types `typed` in the user's
/// layout. In a layout without Latin letters, shortcuts keep their US positions.
KeyCode key_for_shortcuts(KeyCode key, std::string_view typed);

}  // namespace client
