#include "client/settings/keys.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cctype>

namespace client {
namespace {

struct NamedKey {
  KeyCode key;
  std::string_view name;
};

constexpr auto named_keys = std::to_array<NamedKey>({
    {GLFW_KEY_SPACE, "Space"},
    {GLFW_KEY_ENTER, "Enter"},
    {GLFW_KEY_TAB, "Tab"},
    {GLFW_KEY_BACKSPACE, "Backspace"},
    {GLFW_KEY_INSERT, "Insert"},
    {GLFW_KEY_DELETE, "Delete"},
    {GLFW_KEY_RIGHT, "Right"},
    {GLFW_KEY_LEFT, "Left"},
    {GLFW_KEY_DOWN, "Down"},
    {GLFW_KEY_UP, "Up"},
    {GLFW_KEY_PAGE_UP, "Page Up"},
    {GLFW_KEY_PAGE_DOWN, "Page Down"},
    {GLFW_KEY_HOME, "Home"},
    {GLFW_KEY_END, "End"},
    {GLFW_KEY_CAPS_LOCK, "Caps Lock"},
    {GLFW_KEY_LEFT_SHIFT, "Shift"},
    {GLFW_KEY_LEFT_CONTROL, "Ctrl"},
    {GLFW_KEY_LEFT_ALT, "Alt"},
    {GLFW_KEY_RIGHT_SHIFT, "Right Shift"},
    {GLFW_KEY_RIGHT_CONTROL, "Right Ctrl"},
    {GLFW_KEY_RIGHT_ALT, "Right Alt"},
    {GLFW_KEY_MENU, "Menu"},
    {GLFW_KEY_WORLD_1, "World 1"},
    {GLFW_KEY_WORLD_2, "World 2"},
    {GLFW_KEY_KP_DECIMAL, "Pad ."},
    {GLFW_KEY_KP_DIVIDE, "Pad /"},
    {GLFW_KEY_KP_MULTIPLY, "Pad *"},
    {GLFW_KEY_KP_SUBTRACT, "Pad -"},
    {GLFW_KEY_KP_ADD, "Pad +"},
    {mouse_key(0), "Left Mouse"},
    {mouse_key(1), "Right Mouse"},
    {mouse_key(2), "Middle Mouse"},
    {mouse_key(3), "Mouse 4"},
    {mouse_key(4), "Mouse 5"},
});

// GLFW's code for each of these is its ASCII code.
constexpr std::string_view printable = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',-./;=[\\]`";

std::string normalise_name(std::string_view name) {
  std::string result;
  for (const unsigned char letter : name) {
    if (std::isspace(letter) == 0) result += static_cast<char>(std::tolower(letter));
  }
  return result;
}

}  // namespace

Bindings::Bindings()
    : seats{{{GLFW_KEY_W, GLFW_KEY_A, GLFW_KEY_S, GLFW_KEY_D, GLFW_KEY_Q, GLFW_KEY_E,
              GLFW_KEY_LEFT_SHIFT, GLFW_KEY_SPACE, GLFW_KEY_F, GLFW_KEY_R, GLFW_KEY_C, GLFW_KEY_V},
             {GLFW_KEY_UP, GLFW_KEY_LEFT, GLFW_KEY_DOWN, GLFW_KEY_RIGHT, GLFW_KEY_U, GLFW_KEY_O,
              GLFW_KEY_RIGHT_SHIFT, GLFW_KEY_M, GLFW_KEY_J, GLFW_KEY_K, GLFW_KEY_L, GLFW_KEY_I}}},
      shortcuts{GLFW_KEY_TAB, GLFW_KEY_P,     GLFW_KEY_MINUS, GLFW_KEY_EQUAL,
                GLFW_KEY_F1,  GLFW_KEY_F2,    GLFW_KEY_F3,    GLFW_KEY_F4,
                GLFW_KEY_F11, GLFW_KEY_ENTER, mouse_key(0),   mouse_key(1)} {}

std::optional<Bindings::SeatAction> Bindings::action_of(KeyCode key) const {
  for (int seat = 0; seat < tickwire::max_seats; ++seat) {
    const auto& keys = seats.at(seat);
    const auto* found = std::ranges::find(keys, key);
    if (found != keys.end()) {
      return SeatAction{seat, static_cast<InputAction>(found - keys.begin())};
    }
  }
  return std::nullopt;
}

std::optional<Shortcut> Bindings::shortcut_of(KeyCode key) const {
  const auto* found = std::ranges::find(shortcuts, key);
  if (found == shortcuts.end()) return std::nullopt;
  return static_cast<Shortcut>(found - shortcuts.begin());
}

void Bindings::rebind(KeyCode& slot, KeyCode key) {
  const KeyCode old = slot;
  for (auto& keys : seats) std::ranges::replace(keys, key, old);
  std::ranges::replace(shortcuts, key, old);
  slot = key;
}

std::string key_name(KeyCode key) {
  if (key > 0 && key < 128 && printable.find(static_cast<char>(key)) != std::string_view::npos) {
    return {static_cast<char>(key)};
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25) return "F" + std::to_string(key - GLFW_KEY_F1 + 1);
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) {
    return "Pad " + std::to_string(key - GLFW_KEY_KP_0);
  }

  const auto* named = std::ranges::find(named_keys, key, &NamedKey::key);
  return named == named_keys.end() ? "" : std::string{named->name};
}

KeyCode key_named(std::string_view name) {
  const std::string wanted = normalise_name(name);
  if (wanted.empty()) return no_key;

  for (KeyCode key = 0; key < mouse_key(mouse_button_count); ++key) {
    if (normalise_name(key_name(key)) == wanted) return key;
  }
  return no_key;
}

KeyCode key_for_shortcuts(KeyCode key, std::string_view typed) {
  if (typed.size() != 1) return key;
  const KeyCode named = std::toupper(static_cast<unsigned char>(typed[0]));
  return printable.find(static_cast<char>(named)) == std::string_view::npos ? key : named;
}

}  // namespace client
