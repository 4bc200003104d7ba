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

// One tile less than the server's view range, so that fog hides entities as they arrive.
constexpr float draw_distance = in_tiles(cubes::Cubes::view_range) - 1;
constexpr std::size_t max_field_bytes = 300;

std::unique_ptr<hosting::HostedGame> host_game(const UserSettings& settings, const Menu& menu) {
  const std::string name = cubes::clean_name(settings.name);
  const std::string port = cubes::clean_text(menu.port, max_field_bytes);
  return std::make_unique<hosting::HostedGame>(hosting::HostSettings{
      .network = {.bind = tickwire::parse_bind_address("all:" + port),
                  .password = menu.hosting_password},
      .game = {.mode = settings.host_sandbox ? cubes::Mode::sandbox : cubes::Mode::coop,
               .seed = std::random_device{}(),
               .name = name.empty() ? "tickwire" : name + "'s game"}});
}

// The library's error suggests --port, but this program has a port field in its menu instead.
std::string reword_for_menu(std::string reason) {
  constexpr std::string_view advice = "pass --port";
  if (!reason.ends_with(advice)) return reason;
  return reason.erase(reason.size() - advice.size()) + "type another port below";
}

}  // namespace

App::App(const LaunchOptions& options)
    : join_options_{.link = options.link},
      settings_file_{cli::config_folder()},
      settings_{settings_file_.stored()},
      window_{settings_},
      gui_{window_},
      renderer_{draw_distance},
      settings_panel_{settings_, window_.gamepads()} {
  if (!options.name.empty()) settings_.name = cubes::clean_name(options.name);
  if (!settings_.recent.empty()) menu_.address = settings_.recent.front();
  save_settings();
  load_key();

  window_.events().wait_for_focus();
  if (options.connect.empty()) return;
  menu_.address = options.connect;
  start_game(Menu::Choice::connect);
}

void App::run() {
  while (!quitting_ && !cli::stop_requested()) {
    const float seconds = window_.start_frame();
    now_ += seconds;
    while (const auto event = window_.events().next(!playing() || game_->wants_keyboard())) {
      handle_event(*event);
    }
    if (window_.take_close_request()) {
      settings_panel_.open = false;
      quitting_ = !game_ || game_->may_quit();
    }
    window_.sync(settings_);

    // During play, the arrow keys and Space control the player, not ImGui's keyboard navigation.
    const bool navigating = !playing() || game_->is_paused();
    ImGui::GetIO().ConfigFlags = navigating ? ImGuiConfigFlags_NavEnableKeyboard : 0;
    const KeyReceiver screen = navigating ? KeyReceiver::menu : KeyReceiver::game;
    window_.poll_gamepads(settings_,
                          ImGui::GetIO().WantTextInput ? KeyReceiver::text_field : screen);
    gui_.start_frame(static_cast<float>(settings_.ui_scale));
    renderer_.start_frame(window_.size());

    if (game_) update_game(seconds);
    if (playing()) {
      draw_game();
    } else {
      draw_menu();
    }
    gui_.draw();
    window_.set_title(game_ ? game_->window_title() : menu_.window_title());
    window_.show_frame();
  }
  save_settings();
}

void App::handle_event(const InputEvent& event) {
  const bool is_press = event.kind == InputEvent::Kind::key && event.down;
  if (is_press && settings_panel_.handle_key_press(event.code)) return save_settings();

  if (playing()) {
    if (game_->handle_event(event)) return;
  } else if (is_press && game_ && event.code == GLFW_KEY_ESCAPE) {
    game_->leave();
  } else if (is_press && event.code == GLFW_KEY_ESCAPE && menu_.go_back()) {
    return window_.events().wait_for_focus();
  } else if (is_press && (event.code == GLFW_KEY_TAB || event.code == GLFW_KEY_ENTER)) {
    window_.events().wait_for_focus();
  } else if (is_press && event.code >= GLFW_KEY_F1 &&
             event.code == settings_.keys.key(Shortcut::full_screen)) {
    settings_.full_screen = !settings_.full_screen;
  }
  gui_.handle_event(event);
}

void App::update_game(float seconds) {
  const bool was_playing = playing();
  game_->update(static_cast<float>(now_), seconds);

  if (playing() && !was_playing) {
    if (!game_->is_hosting()) settings_.remember_address(menu_.address);
    save_settings();
  }
  if (const auto result = game_->result()) return_to_menu(*result);
}

void App::draw_game() {
  game_->draw_world(renderer_);
  if (settings_panel_.open) return draw_settings();

  const PauseMenu::Choice choice = game_->draw_dialogs(renderer_);
  if (choice == PauseMenu::Choice::settings) settings_panel_.open = true;
  if (choice == PauseMenu::Choice::leave) game_->leave();
  if (choice == PauseMenu::Choice::quit) quitting_ = true;
}

void App::draw_menu() {
  const Scene scene = backdrop_.scene_at(static_cast<float>(now_));
  renderer_.draw(scene, backdrop_.camera(), {.size = window_.size()});

  if (game_) {
    const std::string& server = game_->is_hosting() ? "Your own game" : menu_.address;
    if (Menu::draw_waiting(server) == Menu::Choice::cancel) game_->leave();
    return;
  }
  if (settings_panel_.open) return draw_settings();

  const char* separator = settings_file_.problem().empty() || key_problem_.empty() ? "" : "\n";
  const Menu::Choice choice =
      menu_.draw(settings_, settings_file_.problem() + separator + key_problem_);
  if (choice == Menu::Choice::connect || choice == Menu::Choice::host) start_game(choice);
  if (choice == Menu::Choice::settings) settings_panel_.open = true;
  if (choice == Menu::Choice::quit) quitting_ = true;
}

void App::draw_settings() {
  settings_panel_.draw(settings_file_.problem());
  if (!settings_panel_.open) save_settings();
}

void App::start_game(Menu::Choice choice) {
  menu_.address = cubes::clean_text(menu_.address, max_field_bytes);
  join_options_.name = cubes::clean_name(settings_.name);
  join_options_.password =
      choice == Menu::Choice::host ? menu_.hosting_password : menu_.take_password();
  try {
    auto hosted = choice == Menu::Choice::host ? host_game(settings_, menu_) : nullptr;
    join_options_.server =
        tickwire::parse_host(hosted ? tickwire::to_string(hosted->local_address()) : menu_.address);
    game_.emplace(window_, settings_, join_options_, std::move(hosted));
  } catch (const tickwire::Error& error) {
    return_to_menu({reword_for_menu(error.what())});
  }
}

void App::return_to_menu(const ConnectionResult& result) {
  game_.reset();
  settings_panel_.open = false;
  if (result.wants_password) {
    // Show an error only if the user has already tried a password.
    menu_.ask_for_password(join_options_.password.empty() ? "" : result.reason);
  } else {
    menu_.reopen(result.reason);
  }
  window_.events().wait_for_focus();
  if (!result.reason.empty()) std::cout << result.reason << '\n' << std::flush;
}

void App::load_key() {
  try {
    join_options_.key = cli::user_key();
  } catch (const tickwire::Error& error) {
    key_problem_ =
        std::string{"Playing as a guest, so servers will not save your player: "} + error.what();
    std::cerr << key_problem_ << '\n';
  }
}

void App::save_settings() {
  settings_file_.save(settings_);
  if (settings_file_.problem().empty() || std::exchange(reported_settings_problem_, true)) return;
  std::cerr << settings_file_.problem() << '\n';
}

}  // namespace client
