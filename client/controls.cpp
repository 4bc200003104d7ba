#include "client/controls.hpp"

#include <GLFW/glfw3.h>

#include <utility>

#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"

namespace client {
namespace {

constexpr float radians_a_second = 2.4F;
constexpr float radians_a_screen_unit = 0.005F;

std::optional<cubes::Angle> bearing_of(const std::optional<cubes::Sighting>& target,
                                       const SeatView& seat) {
  if (!target) return std::nullopt;
  return cubes::bearing(seat.player.at, target->entity.at);
}

float starting_heading(const WorldView& view, const SeatView& seat) {
  const auto goal = cubes::goal(view.map, view.status, seat.body.land);
  return in_radians(goal ? cubes::bearing(seat.body.at, *goal) : seat.body.facing);
}

}  // namespace

void Controls::hear(const Event& event) {
  if (event.kind == Event::Kind::key) {
    const auto bound = settings_.keys.action_of(event.code);
    if (!bound) return;
    connection_.with(
        [&](auto& shared) { shared.latches.at(bound->seat).set(bound->action, event.down); });
  } else if (event.kind == Event::Kind::scroll) {
    zoom(static_cast<float>(event.scroll));
  } else if (event.kind == Event::Kind::button && event.code == GLFW_MOUSE_BUTTON_LEFT) {
    connection_.with([&](auto& shared) { shared.latches[0].set_trigger(event.down); });
  } else if (event.kind == Event::Kind::button) {
    window_.hold_pointer(event.down);
  }
}

void Controls::release_all() {
  window_.hold_pointer(false);
  connection_.with([](auto& shared) {
    for (InputLatch& latch : shared.latches) latch.release_all();
  });
}

void Controls::zoom(float steps) {
  for (Camera& camera : cameras_) camera.zoom(steps);
}

void Controls::update(const WorldView& view, glm::vec2 pointer, float seconds) {
  const glm::vec2 drag =
      window_.drag() * radians_a_screen_unit * static_cast<float>(settings_.mouse_speed);
  cameras_[0].turn(drag.x, settings_.invert_mouse ? -drag.y : drag.y);
  if (view.seats.size() < 2) warps_[1].reset();

  for (int i = 0; i < std::ssize(view.seats); ++i) {
    const SeatView& seat = view.seats[i];
    const Viewport area = viewport(view, i);
    Camera& camera = cameras_.at(i);
    if (std::exchange(warps_.at(i), seat.body.warp) != seat.body.warp) {
      camera.heading = starting_heading(view, seat);
    }

    const int turning = connection_.with([&](auto& shared) {
      const InputLatch& latch = shared.latches.at(i);
      return int{latch.held(Action::turn_right)} - int{latch.held(Action::turn_left)};
    });
    camera.turn(static_cast<float>(turning) * radians_a_second * seconds);
    camera.follow(in_tiles(seat.body.at), view.ground(), index_of(seat.body.land), seconds);

    // While the pointer turns the camera it is hidden, and shots go ahead.
    const cubes::Angle ahead = to_angle(camera.heading);
    const auto shot = bearing_of(seat.targets.shot, seat);
    const Aim aim{ahead, bearing_of(seat.targets.sword, seat), shot,
                  window_.pointer_held()
                      ? shot.value_or(ahead)
                      : aim_along(camera.eye(), camera.ray(area, pointer), seat.body, seat.foes)};
    connection_.with([&](auto& shared) { shared.latches.at(i).aim = aim; });
  }
}

Viewport Controls::viewport(const WorldView& view, int seat) const {
  const glm::vec2 size = glm::max(window_.size(), 8);
  if (view.seats.size() < 2) return {{0, 0}, size};

  const float seam = 4 * window_.scaling().content_scale;
  const float width = std::floor((size.x - seam) / 2);
  return {{seat == 0 ? 0 : size.x - width, 0}, {width, size.y}};
}

}  // namespace client
