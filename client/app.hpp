// The window's frame loop, which goes between the menu and a game.
#pragma once

#include <optional>
#include <string>

#include "client/game_screen.hpp"
#include "client/options.hpp"
#include "client/scene/backdrop.hpp"
#include "client/settings/settings_file.hpp"
#include "client/ui/menu.hpp"
#include "client/ui/settings_panel.hpp"
#include "client/window/gui.hpp"

namespace client {

class App {
 public:
  explicit App(const Options& options);

  /// Until the user quits, or a signal asks it to stop.
  void run();

 private:
  void hear(const Event& event);
  void follow_game(float seconds);
  void draw_game();
  void draw_menu();
  void start(Menu::Choice choice);
  void back_to_menu(const Outcome& outcome);
  void load_key();
  void save_settings();

  [[nodiscard]] bool playing() const { return play_ && play_->has_begun(); }

  /// Of the game that is being joined, or else the last.
  Ticket ticket_;
  /// Why there is no key, or empty.
  std::string key_problem_;
  SettingsFile file_;
  Settings settings_;
  Window window_;
  Interface interface_;
  Renderer renderer_;

  Backdrop backdrop_;
  Menu menu_;
  SettingsPanel settings_panel_;
  std::optional<Play> play_;

  double now_ = 0;
  bool quitting_ = false;
  bool told_of_problem_ = false;
};

}  // namespace client
