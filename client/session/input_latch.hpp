// Collects one seat's key presses between ticks, and turns them into the next tick's input.
#pragma once

#include <bitset>
#include <glm/vec2.hpp>
#include <optional>

#include "client/settings/keys.hpp"
#include "world/shared/records.hpp"

namespace client {

/// The aim angles as of the latest frame. An attack with no target goes where the player faces.
struct Aim {
  cubes::Angle camera = 0;
  std::optional<cubes::Angle> sword;
  std::optional<cubes::Angle> shot;
  cubes::Angle pointer = 0;
};

/// A press counts for at least one tick, however short it was.
class InputLatch {
 public:
  Aim aim;
  /// A gamepad's stick, with x to the right and y forward. The walking keys override it.
  glm::vec2 stick{};

  void set(InputAction action, bool down) { set(static_cast<std::size_t>(action), down); }
  /// The mouse button that shoots towards the pointer.
  void set_trigger(bool down) { set(trigger, down); }
  void release_all() {
    held_.reset();
    stick = {};
  }

  [[nodiscard]] bool held(InputAction action) const {
    return held_[static_cast<std::size_t>(action)];
  }

  /// 1 while the camera's keys turn it right, and -1 for left.
  [[nodiscard]] int turning() const {
    return int{held(InputAction::turn_right)} - int{held(InputAction::turn_left)};
  }

  cubes::Input take_input(cubes::Angle facing);

 private:
  static constexpr std::size_t trigger = action_count;

  void set(std::size_t bit, bool down) {
    held_[bit] = down;
    if (down) tapped_.set(bit);
  }

  std::bitset<action_count + 1> held_;
  std::bitset<action_count + 1> tapped_;
};

}  // namespace client
