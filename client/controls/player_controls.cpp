#include "client/controls/player_controls.hpp"

#include <utility>

#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"

namespace client {
namespace {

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

PlayerControls::PlayerControls(Connection& connection, Window& window, const UserSettings& settings)
    : Controls{window, settings}, connection_{connection} {
  window.gamepad_keys().layout = PadLayout::player;
}

void PlayerControls::handle_key(KeyCode key, bool down) {
  if (const auto bound = settings_.keys.action_of(key)) {
    connection_.with(
        [&](auto& shared) { shared.latches.at(bound->seat).set(bound->action, down); });
  } else if (key == settings_.keys.key(Shortcut::shoot_at_pointer)) {
    connection_.with([&](auto& shared) { shared.latches[0].set_trigger(down); });
  }
}

void PlayerControls::release_all() {
  Controls::release_all();
  connection_.with([](auto& shared) {
    for (InputLatch& latch : shared.latches) latch.release_all();
  });
}

void PlayerControls::update(const WorldView& view, glm::vec2 pointer, float seconds) {
  if (view.seats.size() < 2) seen_warps_[1].reset();
  window_.gamepad_keys().has_partner = view.seats.size() > 1;

  for (int i = 0; i < std::ssize(view.seats); ++i) {
    const SeatView& seat = view.seats[i];
    const Viewport area = viewport(view, i);
    Camera& camera = cameras_.at(i);
    if (std::exchange(seen_warps_.at(i), seat.body.warp) != seat.body.warp) {
      camera.heading = starting_heading(view, seat);
    }

    const int turning = connection_.with([&](auto& shared) {
      InputLatch& latch = shared.latches.at(i);
      latch.stick = left_stick(i);
      return latch.turning();
    });
    move_camera(view, i, turning, seconds);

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

}  // namespace client
