// Reads up to two gamepads through SDL. They may be plugged in and out at any time.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "tickwire/types.hpp"

namespace client {

/// Named as on an Xbox pad. `a` is the lowest of the four buttons on the right.
enum class PadButton {
  a,
  b,
  x,
  y,
  back,
  start,
  dpad_up,
  dpad_down,
  dpad_left,
  dpad_right,
  left_bumper,
  right_bumper,
  left_trigger,
  right_trigger,
};
inline constexpr std::size_t pad_button_count = 14;

struct PadState {
  /// Empty while no gamepad has this slot.
  std::optional<std::string> name;
  /// x points right and y forward. Zero near the middle, and at most 1 long.
  glm::vec2 left_stick{};
  glm::vec2 right_stick{};
  std::array<bool, pad_button_count> held{};
};

struct PadEvent {
  int slot = 0;
  PadButton button{};
  bool down = false;
};

class Gamepads {
 public:
  Gamepads();
  ~Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;

  /// Returns the presses and releases since the last call. Unplugging a pad releases its buttons.
  std::vector<PadEvent> poll();

  /// A new pad takes the first free slot, and keeps it until it is unplugged.
  [[nodiscard]] const PadState& state(int slot) const { return slots_.at(slot).state; }

 private:
  struct Slot {
    /// SDL's instance id, or -1.
    int id = -1;
    PadState state;
  };

  void update_slots();
  void set_button(int id, PadButton button, bool down);

  std::array<Slot, tickwire::max_seats> slots_;
  std::vector<PadEvent> events_;
};

}  // namespace client
