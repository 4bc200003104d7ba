#include "client/controls/controls.hpp"

#include <algorithm>

#include "client/scene/units.hpp"

namespace client {
namespace {

constexpr float turn_radians_per_second = 2.4F;
constexpr glm::vec2 stick_radians_per_second{3.2F, -1.2F};
constexpr float drag_radians_per_unit = 0.005F;
/// A free camera looks further down as it climbs, or it would show little but fog.
constexpr float tilt_radians_per_tile = 0.07F;
constexpr float pitch_tilt_radians = 0.16F;

}  // namespace

void Controls::handle_event(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::scroll) zoom(static_cast<float>(event.scroll));
  if (event.kind != InputEvent::Kind::key) return;

  if (event.code == settings_.keys.key(Shortcut::look)) {
    window_.grab_pointer(event.down);
  } else {
    handle_key(event.code, event.down);
  }
}

void Controls::zoom(float steps) {
  for (Camera& camera : cameras_) camera.zoom(steps);
}

bool Controls::move_camera(const WorldView& view, int seat, int turning, float seconds) {
  glm::vec2 look{static_cast<float>(turning) * turn_radians_per_second * seconds, 0};
  if (seat == 0) {
    look += window_.drag() * drag_radians_per_unit * static_cast<float>(settings_.mouse_speed);
  }
  if (window_.key_receiver() == KeyReceiver::game) {
    look += pad_of(seat).right_stick * stick_radians_per_second * seconds;
  }

  const cubes::Entity& body = view.seats.at(seat).body;
  Camera& camera = cameras_.at(seat);
  camera.turn(look.x, settings_.invert_mouse ? -look.y : look.y);
  const glm::vec3 at = in_tiles(body.at);
  const float altitude = at.y - view.terrain().height_under(index_of(body.land), at);
  const bool flying = view.seats[seat].role == SeatRole::camera;
  // From higher up, a player also sees a ball that is behind them.
  const float tilt = (flying ? std::max(altitude, 0.0F) * tilt_radians_per_tile : 0) +
                     (body.land == cubes::Land::pitch ? pitch_tilt_radians : 0);
  camera.follow(at, view.terrain(), index_of(body.land), seconds, tilt);
  return look != glm::vec2{};
}

const PadState& Controls::pad_of(int seat) const {
  return window_.gamepads().state(seat_of_pad(seat, settings_));
}

glm::vec2 Controls::left_stick(int seat) const {
  return window_.key_receiver() == KeyReceiver::game ? pad_of(seat).left_stick : glm::vec2{};
}

std::vector<SoundListener> Controls::listeners(const WorldView& view) const {
  std::vector<SoundListener> result;
  result.reserve(view.seats.size());
  for (const SeatView& seat : view.seats) {
    result.push_back(
        {index_of(seat.body.land), in_tiles(seat.body.at), cameras_.at(result.size()).heading});
  }
  return result;
}

Viewport Controls::viewport(const WorldView& view, int seat) const {
  const glm::vec2 size = glm::max(window_.size(), 8);
  if (view.seats.size() < 2) return {{0, 0}, size};

  const float divider = 4 * window_.scaling().content_scale;
  const float width = std::floor((size.x - divider) / 2);
  return {{seat == 0 ? 0 : size.x - width, 0}, {width, size.y}};
}

}  // namespace client
