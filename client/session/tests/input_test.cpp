// The input latch, aim assist and the event queue.
#include <GLFW/glfw3.h>
#include <doctest/doctest.h>

#include <glm/geometric.hpp>
#include <vector>

#include "client/session/aiming.hpp"
#include "client/session/input_latch.hpp"
#include "client/window/events.hpp"

using namespace client;
using cubes::half_turn;
using cubes::quarter_turn;

namespace {

cubes::Sighting hound(int id, int x, int z) {
  return {static_cast<cubes::EntityId>(id),
          {.at = {x * cubes::tile_side, 0, z * cubes::tile_side}, .kind = cubes::Kind::hound}};
}

int id_of(const std::optional<cubes::Sighting>& target) {
  return target ? static_cast<int>(target->id) : 0;
}

int events_in_a_frame(InputEventQueue& queue, bool for_imgui) {
  queue.start_frame();
  int count = 0;
  while (queue.next(for_imgui)) ++count;
  return count;
}

}  // namespace

TEST_CASE("a tap between two ticks counts for exactly one tick") {
  InputLatch latch;
  latch.set(InputAction::jump, true);
  latch.set(InputAction::jump, false);

  CHECK(latch.take_input(0).jump);
  CHECK(latch.take_input(0) == cubes::Input{});
}

TEST_CASE("a held key counts until the game loses keyboard focus") {
  InputLatch latch;
  latch.set(InputAction::forward, true);
  CHECK(latch.take_input(0).walk);
  CHECK(latch.take_input(0).walk);

  latch.release_all();
  CHECK(latch.take_input(0) == cubes::Input{});
}

TEST_CASE("walking is relative to the camera, and opposite keys cancel") {
  InputLatch latch;
  latch.aim.camera = quarter_turn;

  latch.set(InputAction::right, true);
  CHECK(latch.take_input(0).heading == half_turn);
  latch.set(InputAction::back, true);
  CHECK(latch.take_input(0).heading == half_turn + quarter_turn / 2);
  latch.set(InputAction::left, true);
  latch.set(InputAction::forward, true);
  CHECK_FALSE(latch.take_input(0).walk);
}

TEST_CASE("keys aim at their target, the mouse at the pointer, and digging straight ahead") {
  const auto aim_of = [](InputAction action, const Aim& aim) {
    InputLatch latch;
    latch.aim = aim;
    latch.set(action, true);
    return latch.take_input(7).aim;
  };
  const Aim targets{.sword = 1, .shot = 2, .pointer = 3};

  CHECK(aim_of(InputAction::swing, targets) == 1);
  CHECK(aim_of(InputAction::shoot, targets) == 2);
  CHECK(aim_of(InputAction::dig, targets) == 7);
  CHECK(aim_of(InputAction::shoot, {}) == 7);

  InputLatch latch;
  latch.aim = targets;
  latch.set_trigger(true);
  CHECK(latch.take_input(7) == cubes::Input{.aim = 3, .shoot = true});
}

TEST_CASE("the sword picks the nearest enemy in reach, and a shot picks the enemy ahead") {
  const std::vector enemies{hound(1, -1, 0), hound(2, 8, 1), hound(3, 0, 6), hound(4, 30, 0)};

  const Targets targets = pick_targets({}, 0, enemies);
  CHECK(id_of(targets.sword) == 1);
  CHECK(id_of(targets.shot) == 2);

  const Targets none = pick_targets({}, 0, std::span{enemies}.last(2));
  CHECK(id_of(none.sword) == 0);
  CHECK(id_of(none.shot) == 0);

  CHECK(id_of(pick_targets({}, quarter_turn, std::span{enemies}.last(2)).shot) == 3);
}

TEST_CASE("pointing at an enemy on a hill aims at it, not at the ground behind it") {
  cubes::Sighting enemy = hound(1, 0, 5);
  enemy.entity.at.y = 2 * cubes::tile_side;
  const glm::vec3 eye{-8, 5, 0};
  const glm::vec3 ray = glm::normalize(glm::vec3{0, 2.3F, 5} - eye);

  CHECK(aim_along(eye, ray, {}, std::vector{enemy}) == quarter_turn);
  CHECK(aim_along(eye, ray, {}, {}) < quarter_turn * 3 / 4);
}

TEST_CASE("in a slow frame, ImGui gets letters together and each editing key alone") {
  const InputEvent letter{InputEvent::Kind::character, 'a'};
  const InputEvent press{InputEvent::Kind::key, GLFW_KEY_BACKSPACE, true};
  const InputEvent release{InputEvent::Kind::key, GLFW_KEY_BACKSPACE, false};
  InputEventQueue queue;
  const auto type = [&] {
    for (const InputEvent& event : {letter, letter, press, release, letter}) queue.push(event);
  };

  type();
  CHECK(events_in_a_frame(queue, true) == 3);
  CHECK(events_in_a_frame(queue, true) == 1);
  CHECK(events_in_a_frame(queue, true) == 1);

  type();
  CHECK(events_in_a_frame(queue, false) == 5);
}

TEST_CASE("letters wait for a new text box to get focus, but key releases do not") {
  InputEventQueue queue;
  queue.wait_for_focus();
  queue.push({InputEvent::Kind::key, GLFW_KEY_ENTER, false});
  queue.push({InputEvent::Kind::character, 'a'});

  CHECK(events_in_a_frame(queue, true) == 1);
  CHECK(events_in_a_frame(queue, true) == 0);
  CHECK(events_in_a_frame(queue, true) == 0);
  CHECK(events_in_a_frame(queue, true) == 1);
}

TEST_CASE("a full event queue still accepts a key release") {
  InputEventQueue queue;
  for (std::size_t i = 0; i < InputEventQueue::max_events + 9; ++i) {
    queue.push({InputEvent::Kind::character, 'a'});
  }
  queue.push({InputEvent::Kind::key, GLFW_KEY_W, false});

  CHECK(events_in_a_frame(queue, false) == InputEventQueue::max_events + 1);
}
