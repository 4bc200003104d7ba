#include "client/app.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui.h>

#include <iostream>
#include <utility>
#include <vector>

#include "cli/config_folder.hpp"
#include "cli/program.hpp"
#include "client/scene/units.hpp"
#include "client/session/hellos.hpp"
#include "client/session/own_game.hpp"
#include "client/session/replay_files.hpp"
#include "tickwire/credentials.hpp"
#include "world/rules/players/player_key.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

// One tile less than the server's view range, so that fog hides entities as they arrive.
constexpr float draw_distance = in_tiles(cubes::Cubes::view_range) - 1;
constexpr std::size_t max_field_bytes = 300;

// The library's error suggests --port, but this program has a port field in its menu instead.
std::string reword_for_menu(std::string reason) {
  constexpr std::string_view advice = "pass --port";
  if (!reason.ends_with(advice)) return reason;
  return reason.erase(reason.size() - advice.size()) + "type another port below";
}

void print_reason(const std::string& reason) {
  if (!reason.empty()) std::cout << reason << '\n' << std::flush;
}

}  // namespace

App::App(LaunchOptions options)
    : options_{std::move(options)},
      settings_file_{cli::config_folder()},
      settings_{settings_file_.stored()},
      known_servers_{cli::config_folder()},
      flow_{known_servers_, options_.requirements},
      window_{settings_},
      gui_{window_},
      renderer_{draw_distance},
      settings_panel_{settings_, window_.gamepads()} {
  if (!options_.name.empty()) settings_.name = cubes::clean_name(options_.name);
  menu_.replays_folder = replay_folder(cli::config_folder());
  if (!settings_.recent.empty()) menu_.address = settings_.recent.front();
  save_settings();
  load_key();

  window_.events().wait_for_focus();
  if (options_.connect.empty()) {
    menu_.hosting_password = options_.password;
  } else {
    menu_.address = options_.connect;
    join(options_.spectate);
  }
  replay_is_from_options_ = options_.replay != nullptr;
  if (options_.replay) replay_.emplace(window_, settings_, std::move(options_.replay));
}

int App::run() {
  while (!quitting_ && !cli::stop_requested()) {
    const float seconds = window_.start_frame();
    now_ += seconds;
    if (const auto file = window_.take_dropped_file(); !file.empty() && !joining()) {
      open_replay(file);
    }
    const WorldScreen* screen = world_screen();
    while (const auto event = window_.events().next(!screen || screen->wants_keyboard())) {
      handle_event(*event);
    }
    if (window_.take_close_request()) {
      settings_panel_.open = false;
      quitting_ = !game_ || game_->may_quit();
    }
    window_.sync(settings_);

    // During play, the arrow keys and Space control the player, not ImGui's keyboard navigation.
    const bool navigating = !screen || screen->is_paused();
    ImGui::GetIO().ConfigFlags = navigating ? ImGuiConfigFlags_NavEnableKeyboard : 0;
    window_.poll_gamepads(settings_, gamepad_receiver(navigating, ImGui::GetIO().WantTextInput));
    gui_.start_frame(static_cast<float>(settings_.ui_scale));
    renderer_.start_frame(window_.size());

    if (game_) update_game(seconds);
    if (replay_) replay_->update(seconds);
    if (replay_ && replay_is_from_options_ && replay_->is_damaged()) exit_code_ = 2;
    update_joining();
    if (WorldScreen* shown = world_screen()) {
      draw_screen(*shown);
    } else {
      draw_menu();
    }
    gui_.draw();
    // Only now, because the frame's drawing used the replay's textures.
    if (std::exchange(leaving_replay_, false)) {
      replay_.reset();
      menu_.open_replays("");
      window_.events().wait_for_focus();
    }
    window_.set_title(window_title());
    window_.show_frame();
  }
  save_settings();
  return exit_code_;
}

WorldScreen* App::world_screen() {
  if (replay_) return &*replay_;
  return playing() ? &*game_ : nullptr;
}

void App::handle_event(const InputEvent& event) {
  const bool is_press = event.kind == InputEvent::Kind::key && event.down;
  if (is_press && settings_panel_.handle_key_press(event.code)) return save_settings();

  if (WorldScreen* screen = world_screen()) {
    if (screen->handle_event(event)) return;
  } else if (is_press && joining() && event.code == GLFW_KEY_ESCAPE) {
    return cancel_joining();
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

  if (playing() && !was_playing) on_joined();
  if (const auto result = game_->result()) on_ended(*result);
}

void App::on_joined() {
  // The flow is idle in the user's own game, and after Cancel.
  if (flow_.step() != JoinFlow::Step::idle) {
    flow_.on_joined(game_->security());
    for (const std::string& warning : flow_.warnings()) game_->notify(warning);
    settings_.remember_address(flow_.address());
  }
  if (game_->is_hosting() && settings_.host.record) {
    game_->notify("This game is being recorded, for Replays in the menu.");
  }
  save_settings();
}

void App::on_ended(const ConnectionResult& result) {
  const bool was_hosting = game_->is_hosting();
  game_.reset();
  settings_panel_.open = false;

  if (was_hosting) {
    print_reason(result.reason);
    return_to_menu(result.reason);
  } else if (flow_.on_ended(result, now_)) {
    print_reason(flow_.reason());
  }
}

void App::update_joining() {
  if (const auto attempt = game_ ? std::nullopt : flow_.take_attempt(now_)) {
    game_.emplace(window_, settings_, join_options(*attempt), nullptr);
  }

  if (flow_.step() == shown_step_ || (game_ && flow_.step() == JoinFlow::Step::idle)) return;
  shown_step_ = flow_.step();
  join_pages_.open(flow_);
  if (!joining()) return_to_menu(flow_.reason());
  if (!game_) window_.events().wait_for_focus();
}

void App::draw_screen(WorldScreen& screen) {
  screen.draw_world(renderer_);
  if (settings_panel_.open) return draw_settings();

  const PauseMenu::Choice choice = screen.draw_dialogs(renderer_);
  if (choice == PauseMenu::Choice::settings) settings_panel_.open = true;
  if (choice == PauseMenu::Choice::leave) leave_screen();
  if (choice == PauseMenu::Choice::quit) quitting_ = true;
}

void App::leave_screen() {
  if (game_) return game_->leave();

  leaving_replay_ = true;
}

void App::draw_menu() {
  const Scene scene = backdrop_.scene_at(static_cast<float>(now_));
  renderer_.draw(scene, backdrop_.camera(), {.size = window_.size()});

  if (joining()) {
    const bool going_on = game_ && game_->is_hosting() ? JoinPages::draw_connecting("Your own game")
                                                       : join_pages_.draw(flow_);
    if (!going_on) cancel_joining();
    return;
  }
  if (settings_panel_.open) return draw_settings();

  std::vector problems{settings_file_.problem(), key_problem_, known_servers_.problem()};
  std::erase(problems, "");
  const Menu::Choice choice = menu_.draw(settings_, fmt::to_string(fmt::join(problems, "\n")));
  if (choice == Menu::Choice::connect) join(false);
  if (choice == Menu::Choice::spectate) join(true);
  if (choice == Menu::Choice::replay) open_replay(menu_.replay);
  if (choice == Menu::Choice::host) host();
  if (choice == Menu::Choice::settings) settings_panel_.open = true;
  if (choice == Menu::Choice::quit) quitting_ = true;
}

void App::draw_settings() {
  settings_panel_.draw(settings_file_.problem());
  if (!settings_panel_.open) save_settings();
}

std::string App::window_title() {
  if (const WorldScreen* screen = world_screen()) return screen->window_title();
  return joining() ? JoinPages::window_title(flow_.step()) : menu_.window_title();
}

void App::join(bool spectate) try {
  menu_.address = cubes::clean_text(menu_.address, max_field_bytes);
  flow_.join(menu_.address, options_.password, spectate);
  options_.password.clear();
} catch (const tickwire::Error& error) {
  print_reason(error.what());
  return_to_menu(error.what());
}

void App::open_replay(const std::filesystem::path& file) {
  replay_.reset();
  replay_is_from_options_ = false;
  settings_panel_.open = false;
  try {
    replay_.emplace(window_, settings_, std::make_unique<Playback>(file));
  } catch (const tickwire::Error& error) {
    const std::string reason = cubes::clean_text(error.what());
    print_reason(reason);
    menu_.open_replays(reason);
    window_.events().wait_for_focus();
  }
}

void App::host() try {
  hosting::HostSettings host_settings =
      own_game_settings(settings_, {.port = cubes::clean_text(menu_.port, max_field_bytes),
                                    .password = menu_.hosting_password,
                                    .require_encryption = options_.requirements.encryption,
                                    .folder = cli::config_folder(),
                                    .server_key = hosting::default_key_file(),
                                    .player_key = key_});
  if (settings_.host.spectators) host_settings.network.max_spectators = HostChoices::max_spectators;
  if (settings_.host.record) {
    host_settings.network.record_file =
        new_replay_path(menu_.replays_folder, settings_.host.mode).string();
  }

  auto hosted = std::make_unique<hosting::HostedGame>(host_settings);
  const tickwire::ClientOptions own = hosted->client_options();
  JoinOptions options = join_options({{.host = tickwire::parse_host(to_string(own.server.front())),
                                       .password = own.password,
                                       .fingerprint = own.server_key}});
  options.key = own.key;

  game_.emplace(window_, settings_, options, std::move(hosted));
  options_.password.clear();
} catch (const tickwire::Error& error) {
  const std::string reason = reword_for_menu(error.what());
  print_reason(reason);
  return_to_menu(reason);
}

void App::cancel_joining() {
  flow_.cancel();
  if (game_) game_->leave();
}

JoinOptions App::join_options(const JoinFlow::Attempt& attempt) const {
  JoinOptions options{.server = attempt.server,
                      .player = player_hello(settings_),
                      .key = key_,
                      .link = options_.link};
  if (attempt.with_partner) options.partner = partner_hello(settings_, options.player.name);
  return options;
}

void App::return_to_menu(const std::string& reason) {
  menu_.reopen(reason);
  window_.events().wait_for_focus();
}

void App::load_key() {
  try {
    key_ = cli::user_key();
    menu_.public_key = cubes::key_text(tickwire::public_key(*key_));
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
