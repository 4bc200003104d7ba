#include "client/app.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <iostream>
#include <random>
#include <utility>

#include "cli/config_folder.hpp"
#include "cli/program.hpp"
#include "client/scene/units.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

// A little short of the server's view, so that entities arrive inside the fog.
constexpr float sight = in_tiles(cubes::Cubes::view_range) - 1;
constexpr std::size_t most_typed_bytes = 300;

std::unique_ptr<hosting::HostedGame> host(const Settings& settings, const Menu& menu) {
  const std::string name = cubes::clean_name(settings.name);
  const std::string port = cubes::clean_text(menu.port, most_typed_bytes);
  return std::make_unique<hosting::HostedGame>(hosting::Settings{
      .network = {.bind = tickwire::parse_bind_address("all:" + port),
                  .password = menu.hosting_password},
      .game = {.mode = settings.host_sandbox ? cubes::Mode::sandbox : cubes::Mode::coop,
               .seed = std::random_device{}(),
               .name = name.empty() ? "tickwire" : name + "'s game"}});
}

// The library's advice is for a program that has the option.
std::string for_the_menu(std::string reason) {
  constexpr std::string_view advice = "pass --port";
  if (!reason.ends_with(advice)) return reason;
  return reason.erase(reason.size() - advice.size()) + "type another port below";
}

}  // namespace

App::App(const Options& options)
    : ticket_{.link = options.link},
      file_{cli::config_folder()},
      settings_{file_.stored()},
      window_{settings_},
      interface_{window_},
      renderer_{sight},
      settings_panel_{settings_} {
  if (!options.name.empty()) settings_.name = cubes::clean_name(options.name);
  if (!settings_.recent.empty()) menu_.address = settings_.recent.front();
  save_settings();
  load_key();

  window_.events().wait_for_focus();
  if (options.connect.empty()) return;
  menu_.address = options.connect;
  start(Menu::Choice::connect);
}

void App::run() {
  while (!quitting_ && !cli::stop_requested()) {
    const float seconds = window_.start_frame();
    now_ += seconds;
    while (const auto event = window_.events().next(!playing() || play_->is_typing())) hear(*event);
    if (window_.take_close_request()) {
      settings_panel_.open = false;
      quitting_ = !play_ || play_->may_quit();
    }
    window_.sync(settings_);

    // In play, the arrows and Space belong to the game.
    const bool navigating = !playing() || play_->is_paused();
    ImGui::GetIO().ConfigFlags = navigating ? ImGuiConfigFlags_NavEnableKeyboard : 0;
    interface_.start_frame(static_cast<float>(settings_.ui_scale));
    renderer_.start_frame(window_.size());

    if (play_) follow_game(seconds);
    if (playing()) {
      draw_game();
    } else {
      draw_menu();
    }
    interface_.draw();
    window_.set_title(play_ ? play_->window_title() : menu_.window_title());
    window_.show_frame();
  }
  save_settings();
}

void App::hear(const Event& event) {
  const bool is_press = event.kind == Event::Kind::key && event.down;
  if (is_press && settings_panel_.press(event.code)) return save_settings();

  if (playing()) {
    if (play_->hear(event)) return;
  } else if (is_press && play_ && event.code == GLFW_KEY_ESCAPE) {
    play_->leave();
  } else if (is_press && event.code == GLFW_KEY_ESCAPE && menu_.go_back()) {
    return window_.events().wait_for_focus();
  } else if (is_press && (event.code == GLFW_KEY_TAB || event.code == GLFW_KEY_ENTER)) {
    window_.events().wait_for_focus();
  } else if (is_press && event.code >= GLFW_KEY_F1 &&
             event.code == settings_.keys.key(Shortcut::full_screen)) {
    settings_.full_screen = !settings_.full_screen;
  }
  interface_.hear(event);
}

void App::follow_game(float seconds) {
  const bool was_playing = playing();
  play_->update(static_cast<float>(now_), seconds);

  if (playing() && !was_playing) {
    if (!play_->is_hosting()) settings_.remember_address(menu_.address);
    save_settings();
  }
  if (const auto outcome = play_->outcome()) back_to_menu(*outcome);
}

void App::draw_game() {
  play_->draw_world(renderer_);
  if (settings_panel_.open) {
    settings_panel_.draw(file_.problem());
    if (!settings_panel_.open) save_settings();
    return;
  }

  const PauseMenu::Choice choice = play_->draw_dialogues(renderer_);
  if (choice == PauseMenu::Choice::settings) settings_panel_.open = true;
  if (choice == PauseMenu::Choice::leave) play_->leave();
  if (choice == PauseMenu::Choice::quit) quitting_ = true;
}

void App::draw_menu() {
  const Scene scene = backdrop_.scene_at(static_cast<float>(now_));
  renderer_.draw(scene, backdrop_.camera(), {.size = window_.size()});

  if (play_) {
    const std::string& server = play_->is_hosting() ? "Your own game" : menu_.address;
    if (Menu::draw_waiting(server) == Menu::Choice::cancel) play_->leave();
    return;
  }
  if (settings_panel_.open) {
    settings_panel_.draw(file_.problem());
    if (!settings_panel_.open) save_settings();
    return;
  }

  const char* gap = file_.problem().empty() || key_problem_.empty() ? "" : "\n";
  const Menu::Choice choice = menu_.draw(settings_, file_.problem() + gap + key_problem_);
  if (choice == Menu::Choice::connect || choice == Menu::Choice::host) start(choice);
  if (choice == Menu::Choice::settings) settings_panel_.open = true;
  if (choice == Menu::Choice::quit) quitting_ = true;
}

void App::start(Menu::Choice choice) {
  menu_.address = cubes::clean_text(menu_.address, most_typed_bytes);
  ticket_.name = cubes::clean_name(settings_.name);
  ticket_.password = choice == Menu::Choice::host ? menu_.hosting_password : menu_.take_password();
  try {
    auto hosted = choice == Menu::Choice::host ? host(settings_, menu_) : nullptr;
    ticket_.server =
        tickwire::parse_host(hosted ? tickwire::to_string(hosted->local_address()) : menu_.address);
    play_.emplace(window_, settings_, ticket_, std::move(hosted));
  } catch (const tickwire::Error& error) {
    back_to_menu({for_the_menu(error.what())});
  }
}

void App::back_to_menu(const Outcome& outcome) {
  play_.reset();
  settings_panel_.open = false;
  if (outcome.wants_password) {
    // Being asked for the first time is no mistake of the user's.
    menu_.ask_for_password(ticket_.password.empty() ? "" : outcome.reason);
  } else {
    menu_.reopen(outcome.reason);
  }
  window_.events().wait_for_focus();
  if (!outcome.reason.empty()) std::cout << outcome.reason << '\n' << std::flush;
}

void App::load_key() {
  try {
    ticket_.key = cli::user_key();
  } catch (const tickwire::Error& error) {
    key_problem_ = std::string{"You play as a guest, whom no server saves: "} + error.what();
    std::cerr << key_problem_ << '\n';
  }
}

void App::save_settings() {
  file_.save(settings_);
  if (file_.problem().empty() || std::exchange(told_of_problem_, true)) return;
  std::cerr << file_.problem() << '\n';
}

}  // namespace client
