#include "client/controls/spectator_controls.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "client/scene/units.hpp"
#include "client/settings/watch_keys.hpp"

namespace client {
namespace {

constexpr float fly_tiles_per_second = 10;
constexpr float fast_tiles_per_second = 30;
constexpr float climb_tiles_per_second = 8;
/// Slow, because a player's facing flicks round with each attack.
constexpr float chase_radians_per_second = 0.8F;
constexpr float seconds_before_chase = 4;
constexpr float max_step_seconds = 0.25F;

}  // namespace

SpectatorControls::SpectatorControls(Viewpoint& viewpoint, Window& window,
                                     const UserSettings& settings, PadLayout layout)
    : Controls{window, settings}, viewpoint_{viewpoint} {
  window.gamepad_keys().layout = layout;
}

void SpectatorControls::handle_key(KeyCode key, bool down) {
  const auto bound = settings_.keys.action_of(key);
  if (bound && bound->seat == 0) keys_.set(bound->action, down);
  if (!down) return;

  const auto command = watch_command_of(key, settings_.keys);
  if (command == WatchCommand::previous_player) viewpoint_.follow_next(-1);
  if (command == WatchCommand::next_player) viewpoint_.follow_next(1);
  if (command == WatchCommand::other_land) viewpoint_.change_land();
}

void SpectatorControls::release_all() {
  Controls::release_all();
  keys_.release_all();
}

const PadState& SpectatorControls::pad_of(int /*seat*/) const {
  const PadState& second = window_.gamepads().state(1);
  const bool in_use = second.left_stick != glm::vec2{} || second.right_stick != glm::vec2{};
  const PadState& first = window_.gamepads().state(0);
  return in_use || !first.name ? second : first;
}

void SpectatorControls::update(const WorldView& view, glm::vec2 /*pointer*/, float seconds) {
  seconds = std::min(seconds, max_step_seconds);
  turn_with_player(view, move_camera(view, 0, keys_.turning(), seconds), seconds);
  fly(seconds);
}

void SpectatorControls::fly(float seconds) {
  keys_.stick = left_stick(0);
  keys_.aim.camera = to_angle(cameras_[0].heading);
  const cubes::Input input = keys_.take_input({});

  glm::vec3 velocity =
      up * static_cast<float>(int{input.raise} - int{input.dig}) * climb_tiles_per_second;
  if (input.walk) {
    const float tilt = keys_.stick == glm::vec2{} ? 1 : glm::length(keys_.stick);
    velocity += direction_of(in_radians(input.heading)) * tilt *
                (input.run ? fast_tiles_per_second : fly_tiles_per_second);
  }
  if (velocity != glm::vec3{}) viewpoint_.fly(velocity * seconds);
}

// A player's own camera is not sent, so this one drifts round to the way that they face. It does so
// on the view's clock, which stands still in a paused replay.
void SpectatorControls::turn_with_player(const WorldView& view, bool user_turned, float seconds) {
  const float elapsed = view.refreshed_at - std::exchange(view_time_, view.refreshed_at);
  seconds_since_user_turned_ = user_turned ? 0 : seconds_since_user_turned_ + seconds;
  const SeatView& seat = view.seats.at(0);
  if (seat.role != SeatRole::follower) return;

  Camera& camera = cameras_[0];
  const float facing = in_radians(seat.body.facing);
  if (std::exchange(faced_, seat.id) != seat.id) camera.heading = facing;
  if (seconds_since_user_turned_ < seconds_before_chase) return;
  camera.turn(std::sin(facing - camera.heading) * chase_radians_per_second *
              std::clamp(elapsed, 0.0F, seconds));
}

}  // namespace client
