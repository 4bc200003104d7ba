#include "client/controls.hpp"

#include <utility>

#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"

namespace client {
namespace {

constexpr float turn_radians_per_second = 2.4F;
constexpr glm::vec2 stick_radians_per_second{3.2F, -1.2F};
constexpr float drag_radians_per_unit = 0.005F;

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

void PlayerControls::handle_event(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::scroll) zoom(static_cast<float>(event.scroll));
  if (event.kind != InputEvent::Kind::key) return;

  if (const auto bound = settings_.keys.action_of(event.code)) {
    connection_.with(
        [&](auto& shared) { shared.latches.at(bound->seat).set(bound->action, event.down); });
  } else if (event.code == settings_.keys.key(Shortcut::shoot_at_pointer)) {
    connection_.with([&](auto& shared) { shared.latches[0].set_trigger(event.down); });
  } else if (event.code == settings_.keys.key(Shortcut::look)) {
    window_.grab_pointer(event.down);
  }
}

void PlayerControls::release_all() {
  window_.grab_pointer(false);
  connection_.with([](auto& shared) {
    for (InputLatch& latch : shared.latches) latch.release_all();
  });
}

void PlayerControls::zoom(float steps) {
  for (Camera& camera : cameras_) camera.zoom(steps);
}

void PlayerControls::update(const WorldView& view, glm::vec2 pointer, float seconds) {
  const glm::vec2 drag =
      window_.drag() * drag_radians_per_unit * static_cast<float>(settings_.mouse_speed);
  cameras_[0].turn(drag.x, settings_.invert_mouse ? -drag.y : drag.y);
  if (view.seats.size() < 2) seen_warps_[1].reset();
  window_.gamepad_keys().has_partner = view.seats.size() > 1;

  for (int i = 0; i < std::ssize(view.seats); ++i) {
    const SeatView& seat = view.seats[i];
    const Viewport area = viewport(view, i);
    Camera& camera = cameras_.at(i);
    if (std::exchange(seen_warps_.at(i), seat.body.warp) != seat.body.warp) {
      camera.heading = starting_heading(view, seat);
    }

    const PadState pad = window_.key_receiver() == KeyReceiver::game ? pad_of(i) : PadState{};
    const glm::vec2 look = pad.right_stick * stick_radians_per_second * seconds;
    camera.turn(look.x, settings_.invert_mouse ? -look.y : look.y);

    const int turning = connection_.with([&](auto& shared) {
      InputLatch& latch = shared.latches.at(i);
      latch.stick = pad.left_stick;
      return int{latch.held(InputAction::turn_right)} - int{latch.held(InputAction::turn_left)};
    });
    camera.turn(static_cast<float>(turning) * turn_radians_per_second * seconds);
    camera.follow(in_tiles(seat.body.at), view.terrain(), index_of(seat.body.land), seconds);

    // While the mouse turns the camera, the pointer is hidden, so a click shoots at the aim-assist
    // target or else straight ahead.
    const cubes::Angle ahead = to_angle(camera.heading);
    const auto shot = bearing_of(seat.targets.shot, seat);
    const Aim aim{ahead, bearing_of(seat.targets.sword, seat), shot,
                  window_.pointer_grabbed() ? shot.value_or(ahead)
                                            : aim_along(camera.eye(), camera.ray(area, pointer),
                                                        seat.body, seat.attackable)};
    connection_.with([&](auto& shared) { shared.latches.at(i).aim = aim; });
  }
}

const PadState& PlayerControls::pad_of(int seat) const {
  return window_.gamepads().state(seat_of_pad(seat, settings_));
}

std::vector<SoundListener> PlayerControls::listeners(const WorldView& view) const {
  std::vector<SoundListener> result;
  for (const SeatView& seat : view.seats) {
    result.push_back(
        {index_of(seat.body.land), in_tiles(seat.body.at), cameras_.at(result.size()).heading});
  }
  return result;
}

Viewport PlayerControls::viewport(const WorldView& view, int seat) const {
  const glm::vec2 size = glm::max(window_.size(), 8);
  if (view.seats.size() < 2) return {{0, 0}, size};

  const float divider = 4 * window_.scaling().content_scale;
  const float width = std::floor((size.x - divider) / 2);
  return {{seat == 0 ? 0 : size.x - width, 0}, {width, size.y}};
}

}  // namespace client
