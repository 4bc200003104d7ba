#include "client/screens/world_screen.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>

#include "client/session/seat_scene.hpp"
#include "client/settings/watch_keys.hpp"
#include "client/ui/chat_box.hpp"
#include "client/ui/hud.hpp"
#include "client/ui/scoreboard.hpp"
#include "client/ui/widgets.hpp"

namespace client {
namespace {

constexpr float zoom_steps_per_press = 2;

}  // namespace

bool WorldScreen::handle_event(const InputEvent& event) {
  const bool is_key = event.kind == InputEvent::Kind::key;
  if (is_key && event.down) return handle_key_press(event.code);

  if (is_key && event.code == settings_.keys.key(Shortcut::scores)) showing_scores_ = false;
  if (event.kind == InputEvent::Kind::focus) controls_->release_all();
  if (!event.is_release() && ui_has_mouse()) return false;

  if (event.kind == InputEvent::Kind::button) {
    handle_event({.code = mouse_key(event.code), .down = event.down});
  } else {
    controls_->handle_event(event);
  }
  return false;
}

bool WorldScreen::ui_has_mouse() const {
  return ImGui::GetIO().WantCaptureMouse || is_paused();
}

bool WorldScreen::handle_key_press(KeyCode key) {
  const bool is_enter = key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER;
  if (key == GLFW_KEY_ESCAPE) {
    controls_->release_all();
    pause_.toggle();
    if (is_paused()) window_.events().wait_for_focus();
  } else if (is_paused()) {
    if (is_enter) window_.events().wait_for_focus();
    return false;
  } else if (const auto shortcut = settings_.keys.shortcut_of(is_enter ? GLFW_KEY_ENTER : key)) {
    run_shortcut(*shortcut);
  } else {
    controls_->handle_event({.code = key, .down = true});
  }
  return true;
}

void WorldScreen::run_shortcut(Shortcut shortcut) {
  switch (shortcut) {
    case Shortcut::scores:
      showing_scores_ = true;
      return;
    case Shortcut::zoom_out:
      return controls_->zoom(-zoom_steps_per_press);
    case Shortcut::zoom_in:
      return controls_->zoom(zoom_steps_per_press);
    case Shortcut::help:
      settings_.show_keys = !settings_.show_keys;
      return;
    case Shortcut::server_view:
      showing_map_ = !showing_map_;
      return;
    case Shortcut::full_screen:
      settings_.full_screen = !settings_.full_screen;
      return;
    default:
      return controls_->handle_event({.code = settings_.keys.key(shortcut), .down = true});
  }
}

void WorldScreen::present(float seconds, bool with_sound) {
  controls_->update(view_, from_im(ImGui::GetMousePos()), seconds);
  const std::vector<SoundCue> cues = sound_cues_.observe(view_, view_.refreshed_at);
  if (with_sound) window_.speaker().play(cues, controls_->listeners(view_));
  maps_.update(view_.terrain(), view_.map.size);
  chat_room_ = controls_->viewport(view_, 0).size.x - px(24);
}

void WorldScreen::draw_view(SceneRenderer& renderer, const Layout& layout) {
  if (showing_map_) return draw_map(layout);

  for (int seat = 0; seat < std::ssize(view_.seats); ++seat) draw_seat(renderer, seat, layout);
  if (!round_is_over(view_.status)) draw_banners(view_.chat, view_.refreshed_at);
}

void WorldScreen::draw_seat(SceneRenderer& renderer, int index, const Layout& layout) {
  const SeatView& seat = view_.seats[index];
  const Camera& camera = controls_->camera(index);
  const Viewport viewport = controls_->viewport(view_, index);
  renderer.draw(seat_scene(view_, seat, camera, layout.network_panel, view_.refreshed_at), camera,
                viewport);

  paint::canvas().PushClipRect(im(viewport.origin), im(viewport.origin + viewport.size));
  draw_name_tags(view_, seat, camera, viewport);
  draw_hud(view_, seat, camera, viewport);

  const bool rightmost = index + 1 == std::ssize(view_.seats);
  if (!rightmost || !layout.network_panel) {
    const float below = draw_minimap(maps_, view_, seat, camera, viewport) + px(8);
    const glm::vec2 corner =
        viewport.origin + viewport.size - glm::vec2{0, layout.bottom_margin} - px(12);
    const glm::vec2 keys_size =
        settings_.show_keys ? draw_seat_keys(corner, settings_.keys, layout.keys, index,
                                             controls_->has_gamepad(index), view_.status.match.ball)
                            : glm::vec2{};
    if (index == 0) chat_room_ -= keys_size.x + px(8);
    if (rightmost) {
      draw_shortcuts(below, corner.y - keys_size.y, settings_, layout.keys, index > 0,
                     controls_->has_gamepad(1));
    }
  }
  paint::canvas().PopClipRect();
}

void WorldScreen::draw_map(const Layout& layout) const {
  const glm::vec2 room = widgets::screen_size() - glm::vec2{0, layout.bottom_margin};
  std::string hint = key_label(settings_.keys.key(Shortcut::server_view)) + " to go back";
  if (const auto key = usable_key(WatchCommand::other_land, settings_.keys);
      key && !view_.status.match.ball) {
    hint = fmt::format("{} for the other land  ·  {}", key_label(*key), hint);
  }
  paint::text({room.x / 2, px(10)}, hint, {Font::small, palette::muted, 1, {0.5F, 0}});

  const float side = std::min(room.x - px(16), room.y - px(42));
  draw_land(maps_, view_.seats[0].body.land, view_, view_.entities, {(room.x - side) / 2, px(34)},
            side, view_.seats[0].body.at);
}

std::optional<Removal> WorldScreen::draw_scores() {
  if (!showing_scores_ && !round_is_over(view_.status)) return std::nullopt;

  const ScoreboardClick click = draw_scoreboard(view_, showing_scores_ && view_.roster.is_admin());
  if (click.followed) view_.viewpoint.follow(*click.followed);
  return click.removal;
}

float WorldScreen::chat_width() const {
  return std::clamp(chat_room_, px(200), px(520));
}

std::string WorldScreen::describe_viewpoint() const {
  const std::string name = view_.name_of(view_.seats.at(0).id);
  return name.empty() ? "free camera" : "watching " + name;
}

}  // namespace client
