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

int events_in_a_frame(EventQueue& queue, bool for_imgui) {
  queue.start_frame();
  int count = 0;
  while (queue.next(for_imgui)) ++count;
  return count;
}

}  // namespace

TEST_CASE("a tap between two ticks counts for exactly one") {
  InputLatch latch;
  latch.set(Action::jump, true);
  latch.set(Action::jump, false);

  CHECK(latch.take(0).jump);
  CHECK(latch.take(0) == cubes::Input{});
}

TEST_CASE("a held key counts until the keyboard goes elsewhere") {
  InputLatch latch;
  latch.set(Action::forward, true);
  CHECK(latch.take(0).walk);
  CHECK(latch.take(0).walk);

  latch.release_all();
  CHECK(latch.take(0) == cubes::Input{});
}

TEST_CASE("walking is relative to the camera, and opposite keys cancel") {
  InputLatch latch;
  latch.aim.camera = quarter_turn;

  latch.set(Action::right, true);
  CHECK(latch.take(0).heading == half_turn);
  latch.set(Action::back, true);
  CHECK(latch.take(0).heading == half_turn + quarter_turn / 2);
  latch.set(Action::left, true);
  latch.set(Action::forward, true);
  CHECK_FALSE(latch.take(0).walk);
}

TEST_CASE("keys aim at their target, the mouse at the pointer, and digging straight ahead") {
  const auto aim_of = [](Action action, const Aim& aim) {
    InputLatch latch;
    latch.aim = aim;
    latch.set(action, true);
    return latch.take(7).aim;
  };
  const Aim targets{.sword = 1, .shot = 2, .pointer = 3};

  CHECK(aim_of(Action::swing, targets) == 1);
  CHECK(aim_of(Action::shoot, targets) == 2);
  CHECK(aim_of(Action::dig, targets) == 7);
  CHECK(aim_of(Action::shoot, {}) == 7);

  InputLatch latch;
  latch.aim = targets;
  latch.set_trigger(true);
  CHECK(latch.take(7) == cubes::Input{.aim = 3, .shoot = true});
}

TEST_CASE("the sword picks the nearest foe in reach, and a shot the one ahead") {
  const std::vector foes{hound(1, -1, 0), hound(2, 8, 1), hound(3, 0, 6), hound(4, 30, 0)};

  const Targets targets = pick_targets({}, 0, foes);
  CHECK(id_of(targets.sword) == 1);
  CHECK(id_of(targets.shot) == 2);

  const Targets none = pick_targets({}, 0, std::span{foes}.last(2));
  CHECK(id_of(none.sword) == 0);
  CHECK(id_of(none.shot) == 0);

  CHECK(id_of(pick_targets({}, quarter_turn, std::span{foes}.last(2)).shot) == 3);
}

TEST_CASE("pointing at a foe on a hill aims at it, not at the ground behind it") {
  cubes::Sighting foe = hound(1, 0, 5);
  foe.entity.at.y = 2 * cubes::tile_side;
  const glm::vec3 eye{-8, 5, 0};
  const glm::vec3 ray = glm::normalize(glm::vec3{0, 2.3F, 5} - eye);

  CHECK(aim_along(eye, ray, {}, std::vector{foe}) == quarter_turn);
  CHECK(aim_along(eye, ray, {}, {}) < quarter_turn * 3 / 4);
}

TEST_CASE("in a slow frame, ImGui gets letters together and each editing key alone") {
  const Event letter{Event::Kind::character, 'a'};
  const Event press{Event::Kind::key, GLFW_KEY_BACKSPACE, true};
  const Event release{Event::Kind::key, GLFW_KEY_BACKSPACE, false};
  EventQueue queue;
  const auto type = [&] {
    for (const Event& event : {letter, letter, press, release, letter}) queue.push(event);
  };

  type();
  CHECK(events_in_a_frame(queue, true) == 3);
  CHECK(events_in_a_frame(queue, true) == 1);
  CHECK(events_in_a_frame(queue, true) == 1);

  type();
  CHECK(events_in_a_frame(queue, false) == 5);
}

TEST_CASE("letters wait for a new box, but the key that opened it is let go at once") {
  EventQueue queue;
  queue.wait_for_focus();
  queue.push({Event::Kind::key, GLFW_KEY_ENTER, false});
  queue.push({Event::Kind::character, 'a'});

  CHECK(events_in_a_frame(queue, true) == 1);
  CHECK(events_in_a_frame(queue, true) == 0);
  CHECK(events_in_a_frame(queue, true) == 0);
  CHECK(events_in_a_frame(queue, true) == 1);
}

TEST_CASE("a full queue of events still takes a release") {
  EventQueue queue;
  for (std::size_t i = 0; i < EventQueue::limit + 9; ++i) queue.push({Event::Kind::character, 'a'});
  queue.push({Event::Kind::key, GLFW_KEY_W, false});

  CHECK(events_in_a_frame(queue, false) == EventQueue::limit + 1);
}
