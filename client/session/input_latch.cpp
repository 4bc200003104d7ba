#include "client/session/input_latch.hpp"

#include <utility>

#include "client/scene/units.hpp"

namespace client {

cubes::Input InputLatch::take_input(cubes::Angle facing) {
  using enum InputAction;
  const auto pressed = held_ | std::exchange(tapped_, {});
  const auto on = [&](InputAction action) { return pressed[static_cast<std::size_t>(action)]; };

  cubes::Input input{.jump = on(jump),
                     .swing = on(swing),
                     .shoot = on(shoot) || pressed[trigger],
                     .dig = on(dig),
                     .raise = on(raise)};

  glm::vec2 way{int{on(right)} - int{on(left)}, int{on(forward)} - int{on(back)}};
  if (way == glm::vec2{}) way = stick;
  if (way != glm::vec2{}) {
    input.walk = true;
    input.run = on(run);
    input.heading = aim.camera + to_angle(std::atan2(way.x, way.y));
    facing = input.heading;
  }

  if (input.swing) {
    input.aim = aim.sword.value_or(facing);
  } else if (input.shoot) {
    input.aim = pressed[trigger] ? aim.pointer : aim.shot.value_or(facing);
  } else if (input.aims()) {
    input.aim = facing;
  }
  return input;
}

}  // namespace client
