#include "client/screens/game_screen.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <iostream>

#include "client/controls/player_controls.hpp"
#include "client/controls/spectator_controls.hpp"
#include "client/scene/units.hpp"
#include "client/session/capture.hpp"
#include "client/session/hellos.hpp"
#include "client/ui/widgets.hpp"
#include "net/base/ip.hpp"
#include "world/shared/landmarks.hpp"
#include "world/shared/text.hpp"

namespace client {

GameScreen::GameScreen(Window& window, UserSettings& settings, const JoinOptions& join_options,
                       std::unique_ptr<hosting::HostedGame> hosted)
    : WorldScreen{window, settings,
                  hosted ? hosted->addresses() : std::vector<tickwire::Address>{}},
      hosted_{std::move(hosted)},
      connection_{join_options},
      player_name_{join_options.player.name},
      network_{join_options.link} {
  if (join_options.server.spectate) {
    controls_ = std::make_unique<SpectatorControls>(view_.viewpoint, window, settings,
                                                    PadLayout::spectator);
  } else {
    controls_ = std::make_unique<PlayerControls>(connection_, window, settings);
  }
}

bool GameScreen::ui_has_mouse() const {
  return WorldScreen::ui_has_mouse() || chat_.typing();
}

bool GameScreen::handle_key_press(KeyCode key) {
  const bool is_enter = key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER;
  if (chat_.typing()) {
    if (is_enter) chat_.submit();
    if (key == GLFW_KEY_ESCAPE) chat_.close();
    if (key == GLFW_KEY_TAB) chat_.change_speaker();
    return is_enter || key == GLFW_KEY_ESCAPE || key == GLFW_KEY_TAB;
  }
  return !network_.wants_keyboard() && WorldScreen::handle_key_press(key);
}

void GameScreen::run_shortcut(Shortcut shortcut) {
  switch (shortcut) {
    case Shortcut::partner:
      return toggle_partner();
    case Shortcut::server_view:
      if (hosted_ || view_.spectating()) break;
      return notify("Only the host can open the server's view.");
    case Shortcut::network:
      network_.open = !network_.open;
      return;
    case Shortcut::capture:
      return capture_link();
    case Shortcut::chat:
      controls_->release_all();
      chat_.open();
      window_.events().drop_typed_character();
      return window_.events().wait_for_focus();
    default:
      break;
  }
  WorldScreen::run_shortcut(shortcut);
}

void GameScreen::toggle_partner() {
  if (view_.spectating()) return notify("A spectator cannot add a player.");

  connection_.with([&](auto& shared) {
    if (shared.client->seats() == 2) {
      shared.client->drop_partner();
    } else {
      shared.client->add_partner(partner_hello(settings_, player_name_));
    }
  });
}

void GameScreen::update(float now, float seconds) {
  const bool had_joined = has_joined();
  connection_.poll();
  connection_.with([&](auto& shared) { view_.refresh(shared, now); });
  if (!has_joined()) return;

  if (!had_joined) on_joined();
  present(seconds);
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
  if (showing_map_ && hosted_) {
    return server_view_.draw(*hosted_, view_, maps_,
                             key_label(settings_.keys.key(Shortcut::server_view)));
  }

  KeyHelp keys = hosted_ ? KeyHelp::host : KeyHelp::player;
  if (view_.spectating()) keys = KeyHelp::spectator;
  draw_view(renderer, {.keys = keys, .network_panel = network_.open});
  draw_connection_state();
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
  if (const auto line = chat_.draw(view_, chat_width(), view_.refreshed_at)) {
    send_chat(*line);
  }

  if (network_.open) {
    const auto requests =
        network_.draw(view_.stats, view_.status.match.ball && !view_.spectating(),
                      renderer.counts(), key_label(settings_.keys.key(Shortcut::capture)));
    connection_.with([&](auto& shared) {
      if (requests.new_link) shared.client->set_link({network_.link, network_.link});
      if (requests.new_aids) shared.client->set_aids(network_.aids);
    });
    if (requests.capture) capture_link();
  }

  if (is_paused()) return draw_pause_menu();
  if (const auto removal = draw_scores()) confirm_removal(*removal);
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

void GameScreen::confirm_removal(const Removal& removal) {
  showing_scores_ = false;
  controls_->release_all();
  pause_.confirm(removal);
  window_.events().wait_for_focus();
}

void GameScreen::send_chat(const cubes::Request& line) {
  if (cubes::name_key(line.text) == "/where") {
    for (const SeatView& seat : view_.seats) {
      const glm::vec3 at = in_tiles(seat.confirmed.at);
      const std::string name =
          seat.role == SeatRole::camera ? "The camera" : view_.name_of(seat.id);
      notify(fmt::format("{} is at {:.2f}, {:.2f} in {}", name, at.x, at.z,
                         cubes::name_of(seat.confirmed.land)));
    }
  } else if (!connection_.with([&](auto& shared) { return shared.client->send(line); })) {
    view_.chat.add({.channel = cubes::ChatChannel::notice, .text = "Not sent: " + line.text},
                   view_.refreshed_at);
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
  view_.chat.add({.channel = cubes::ChatChannel::notice, .text = text}, view_.refreshed_at);
  std::cout << text << '\n' << std::flush;
}

bool GameScreen::wants_keyboard() const {
  return is_paused() || chat_.typing() || network_.wants_keyboard();
}

std::string GameScreen::window_title() const {
  const bool interrupted = view_.state == tickwire::ClientState::interrupted;
  const std::string title = "tickwire: " + view_.map.name;
  if (interrupted) return title + " (connection interrupted)";
  return view_.spectating() ? fmt::format("{} ({})", title, describe_viewpoint()) : title;
}

bool GameScreen::may_quit() {
  controls_->release_all();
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
