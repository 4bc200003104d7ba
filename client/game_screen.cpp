#include "client/game_screen.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <iostream>

#include "client/scene/units.hpp"
#include "client/session/capture.hpp"
#include "client/session/hellos.hpp"
#include "client/session/seat_scene.hpp"
#include "client/ui/hud.hpp"
#include "client/ui/key_help.hpp"
#include "client/ui/scoreboard.hpp"
#include "client/ui/widgets.hpp"
#include "net/base/ip.hpp"
#include "world/shared/landmarks.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

constexpr float zoom_steps_per_press = 2;

}  // namespace

GameScreen::GameScreen(Window& window, UserSettings& settings, const JoinOptions& join_options,
                       std::unique_ptr<hosting::HostedGame> hosted)
    : window_{window},
      settings_{settings},
      hosted_{std::move(hosted)},
      connection_{join_options},
      controls_{connection_, window, settings},
      network_{join_options.link},
      pause_{hosted_ ? hosted_->addresses() : std::vector<tickwire::Address>{}} {}

bool GameScreen::handle_event(const InputEvent& event) {
  const bool is_key = event.kind == InputEvent::Kind::key;
  if (is_key && event.down) return handle_key_press(event.code);

  if (is_key && event.code == settings_.keys.key(Shortcut::scores)) showing_scores_ = false;
  if (event.kind == InputEvent::Kind::focus) controls_.release_all();

  const bool ui_has_mouse = ImGui::GetIO().WantCaptureMouse || is_paused() || chat_.typing();
  if (!event.is_release() && ui_has_mouse) return false;

  if (event.kind == InputEvent::Kind::button) {
    handle_event({.code = mouse_key(event.code), .down = event.down});
  } else {
    controls_.handle_event(event);
  }
  return false;
}

bool GameScreen::handle_key_press(KeyCode key) {
  const bool is_enter = key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER;
  if (chat_.typing()) {
    if (is_enter) chat_.submit();
    if (key == GLFW_KEY_ESCAPE) chat_.close();
    if (key == GLFW_KEY_TAB) chat_.change_speaker();
    return is_enter || key == GLFW_KEY_ESCAPE || key == GLFW_KEY_TAB;
  }
  if (network_.wants_keyboard()) return false;

  if (key == GLFW_KEY_ESCAPE) {
    controls_.release_all();
    pause_.toggle();
    if (is_paused()) window_.events().wait_for_focus();
  } else if (is_paused()) {
    if (is_enter) window_.events().wait_for_focus();
    return false;
  } else if (const auto shortcut = settings_.keys.shortcut_of(is_enter ? GLFW_KEY_ENTER : key)) {
    run_shortcut(*shortcut);
  } else {
    controls_.handle_event({.code = key, .down = true});
  }
  return true;
}

void GameScreen::run_shortcut(Shortcut shortcut) {
  switch (shortcut) {
    case Shortcut::scores:
      showing_scores_ = true;
      return;
    case Shortcut::partner:
      return connection_.with([&](auto& shared) {
        if (shared.client->seats() == 2) {
          shared.client->drop_partner();
        } else {
          shared.client->add_partner(partner_hello(settings_, view_.name_of(view_.seats[0].id)));
        }
      });
    case Shortcut::zoom_out:
      return controls_.zoom(-zoom_steps_per_press);
    case Shortcut::zoom_in:
      return controls_.zoom(zoom_steps_per_press);
    case Shortcut::help:
      settings_.show_keys = !settings_.show_keys;
      return;
    case Shortcut::server_view:
      if (!hosted_) return notify("Only the host can open the server's view.");
      showing_server_view_ = !showing_server_view_;
      return;
    case Shortcut::network:
      network_.open = !network_.open;
      return;
    case Shortcut::capture:
      return capture_link();
    case Shortcut::full_screen:
      settings_.full_screen = !settings_.full_screen;
      return;
    case Shortcut::chat:
      controls_.release_all();
      chat_.open();
      window_.events().drop_typed_character();
      return window_.events().wait_for_focus();
    case Shortcut::shoot_at_pointer:
    case Shortcut::look:
      return controls_.handle_event({.code = settings_.keys.key(shortcut), .down = true});
  }
}

void GameScreen::update(float now, float seconds) {
  const bool had_joined = has_joined();
  now_ = now;
  connection_.poll();
  connection_.with([&](auto& shared) { view_.refresh(shared, now); });
  if (!has_joined()) return;

  if (!had_joined) on_joined();
  controls_.update(view_, from_im(ImGui::GetMousePos()), seconds);
  window_.speaker().play(sound_cues_.observe(view_, now), controls_.listeners(view_));
  maps_.update(view_.terrain(), view_.map.size);
  network_.graphs.record(view_.stats, now);
}

void GameScreen::on_joined() {
  security_ = connection_.with([](auto& shared) { return shared.client->security().value(); });
  if (!hosted_) return;

  for (const tickwire::Address& address : hosted_->addresses()) {
    const bool loopback = tickwire::is_loopback(address.ip);
    notify(fmt::format("{} can join at {}",
                       loopback ? "There is no network, so only this machine" : "Friends",
                       tickwire::to_string(address)));
  }
}

void GameScreen::draw_world(SceneRenderer& renderer) {
  chat_width_ = controls_.viewport(view_, 0).size.x - px(24);
  if (showing_server_view_) {
    return server_view_.draw(*hosted_, view_, key_label(settings_.keys.key(Shortcut::server_view)));
  }

  for (int seat = 0; seat < std::ssize(view_.seats); ++seat) draw_seat(renderer, seat);
  if (!round_is_over(view_.status)) draw_banners(view_.chat, now_);
  draw_connection_state();
}

void GameScreen::draw_seat(SceneRenderer& renderer, int index) {
  const SeatView& seat = view_.seats[index];
  const Camera& camera = controls_.camera(index);
  const Viewport viewport = controls_.viewport(view_, index);
  renderer.draw(seat_scene(view_, seat, camera, network_.open, now_), camera, viewport);

  paint::canvas().PushClipRect(im(viewport.origin), im(viewport.origin + viewport.size));
  draw_name_tags(view_, seat, camera, viewport);
  draw_hud(view_, seat, camera, viewport);

  const bool rightmost = index + 1 == std::ssize(view_.seats);
  if (!rightmost || !network_.open) {
    const float below = draw_minimap(maps_, view_, seat, camera, viewport) + px(8);
    if (rightmost)
      draw_shortcuts(below, settings_, index > 0, is_hosting(), controls_.has_gamepad(1));

    const float keys_width = settings_.show_keys ? draw_seat_keys(viewport, settings_.keys, index,
                                                                  controls_.has_gamepad(index))
                                                 : 0;
    if (index == 0) chat_width_ -= keys_width + px(8);
  }
  paint::canvas().PopClipRect();
}

void GameScreen::draw_connection_state() const {
  const glm::vec2 screen = widgets::screen_size();
  if (view_.state == tickwire::ClientState::interrupted) {
    const glm::vec2 at = screen * glm::vec2{0.5F, 0.42F};
    paint::pill(at, "Connection interrupted", {Font::heading, palette::bad, 1, {0.5F, 1}});
    paint::pill(at + px(0, 4), "Trying to reconnect…", {.anchor = {0.5F, 0}});
  }

  // A split screen has no room at the top.
  const bool split = view_.seats.size() > 1;
  if (!security_.encrypted) {
    paint::pill({screen.x / 2, split ? screen.y / 2 : px(12)}, "Not private",
                {Font::small, palette::bad, 1, {0.5F, 0}});
  } else if (!split && hosted_ && !hosted_->addresses().empty()) {
    paint::pill({screen.x / 2, px(12)},
                "Hosting at " + tickwire::to_string(hosted_->addresses()[0]),
                {.font = Font::small, .anchor = {0.5F, 0}});
  }
}

PauseMenu::Choice GameScreen::draw_dialogs(const SceneRenderer& renderer) {
  if (const auto line = chat_.draw(view_, std::clamp(chat_width_, px(200), px(520)), now_)) {
    send_chat(*line);
  }

  if (network_.open) {
    const auto requests = network_.draw(view_.stats, renderer.counts(),
                                        key_label(settings_.keys.key(Shortcut::capture)));
    connection_.with([&](auto& shared) {
      if (requests.new_link) shared.client->set_link({network_.link, network_.link});
      if (requests.new_aids) shared.client->set_aids(network_.aids);
    });
    if (requests.capture) capture_link();
  }

  if (is_paused()) return draw_pause_menu();
  if (showing_scores_ || round_is_over(view_.status)) draw_scores();
  return PauseMenu::Choice::none;
}

PauseMenu::Choice GameScreen::draw_pause_menu() {
  const PauseMenu::Choice choice = pause_.draw(security_);
  if (const auto removal = pause_.take_removal()) {
    if (const auto request = removal->request(view_.roster)) {
      send_chat(*request);
    } else {
      notify(removal->name + " has already left.");
    }
  }
  return choice;
}

void GameScreen::draw_scores() {
  const auto removal = draw_scoreboard(view_, showing_scores_ && view_.roster.is_admin());
  if (!removal) return;

  showing_scores_ = false;
  controls_.release_all();
  pause_.confirm(*removal);
  window_.events().wait_for_focus();
}

void GameScreen::send_chat(const cubes::Request& line) {
  if (cubes::name_key(line.text) == "/where") {
    for (const SeatView& seat : view_.seats) {
      const glm::vec3 at = in_tiles(seat.confirmed.at);
      notify(fmt::format("{} is at {:.2f}, {:.2f} in {}", view_.name_of(seat.id), at.x, at.z,
                         cubes::name_of(seat.confirmed.land)));
    }
  } else if (!connection_.with([&](auto& shared) { return shared.client->send(line); })) {
    view_.chat.add({.channel = cubes::ChatChannel::notice, .text = "Not sent: " + line.text}, now_);
  }
}

void GameScreen::capture_link() {
  try {
    const auto history =
        connection_.with([](auto& shared) { return shared.client->link_history(); });
    notify("Saved the network conditions. Replay them with: tickwire-sim " +
           save_capture(history).string());
  } catch (const tickwire::Error& error) {
    notify(fmt::format("Could not save the network conditions: {}", error.what()));
  }
}

void GameScreen::notify(const std::string& text) {
  view_.chat.add({.channel = cubes::ChatChannel::notice, .text = text}, now_);
  std::cout << text << '\n' << std::flush;
}

bool GameScreen::wants_keyboard() const {
  return is_paused() || chat_.typing() || network_.wants_keyboard();
}

std::string GameScreen::window_title() const {
  const bool interrupted = view_.state == tickwire::ClientState::interrupted;
  return "tickwire: " + view_.map.name + (interrupted ? " (connection interrupted)" : "");
}

bool GameScreen::may_quit() {
  controls_.release_all();
  chat_.close();
  return !has_joined() || pause_.request(PauseMenu::Choice::quit) == PauseMenu::Choice::quit;
}

void GameScreen::leave() {
  connection_.leave();
}

std::optional<ConnectionResult> GameScreen::result() {
  auto result = connection_.result();
  if (!hosted_) return result;

  if (result) hosted_->stop("the host has left");
  if (!hosted_->stopped()) return std::nullopt;
  if (const auto failure = hosted_->failure()) return ConnectionResult{*failure};
  return result;
}

}  // namespace client
