// The application: runs the frame loop, and switches between the menu, a game and a replay.
#pragma once

#include <optional>
#include <string>

#include "client/options.hpp"
#include "client/scene/backdrop.hpp"
#include "client/screens/game_screen.hpp"
#include "client/screens/replay_screen.hpp"
#include "client/settings/settings_file.hpp"
#include "client/ui/join_pages.hpp"
#include "client/ui/menu.hpp"
#include "client/ui/settings_panel.hpp"
#include "client/window/gui.hpp"

namespace client {

class App {
 public:
  explicit App(LaunchOptions options);

  /// Runs until the user quits or a stop signal arrives. Returns the exit code, which is 2 if the
  /// replay of the command line turned out to be damaged.
  int run();

 private:
  void handle_event(const InputEvent& event);
  void update_game(float seconds);
  void on_joined();
  void on_ended(const ConnectionResult& result);
  void update_joining();
  void draw_screen(WorldScreen& screen);
  void draw_menu();
  void draw_settings();
  [[nodiscard]] std::string window_title();

  void join(bool spectate);
  void open_replay(const std::filesystem::path& file);
  void leave_screen();
  void host();
  void cancel_joining();
  [[nodiscard]] JoinOptions join_options(const JoinFlow::Attempt& attempt) const;
  void return_to_menu(const std::string& reason);
  void load_key();
  void save_settings();

  [[nodiscard]] bool playing() const { return game_ && game_->has_joined(); }
  /// Null while the menu is showing.
  [[nodiscard]] WorldScreen* world_screen();
  [[nodiscard]] bool joining() const { return game_ || flow_.step() != JoinFlow::Step::idle; }

  LaunchOptions options_;
  /// Empty for a guest.
  std::optional<tickwire::SecretKey> key_;
  /// Why the user's key could not be loaded. Empty if it was loaded.
  std::string key_problem_;
  SettingsFile settings_file_;
  UserSettings settings_;
  KnownServers known_servers_;
  JoinFlow flow_;
  Window window_;
  Gui gui_;
  SceneRenderer renderer_;

  Backdrop backdrop_;
  Menu menu_;
  JoinPages join_pages_;
  JoinFlow::Step shown_step_ = JoinFlow::Step::idle;
  SettingsPanel settings_panel_;
  /// At most one of these two is set.
  std::optional<GameScreen> game_;
  std::optional<ReplayScreen> replay_;

  double now_ = 0;
  bool replay_is_from_options_ = false;
  bool leaving_replay_ = false;
  int exit_code_ = 0;
  bool quitting_ = false;
  bool reported_settings_problem_ = false;
};

}  // namespace client
