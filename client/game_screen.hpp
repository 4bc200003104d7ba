// The in-game screen. It owns one connection, from the first attempt to connect until it ends.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/audio/sound_cues.hpp"
#include "client/controls.hpp"
#include "client/ui/chat_box.hpp"
#include "client/ui/network_panel.hpp"
#include "client/ui/pause_menu.hpp"
#include "client/ui/server_view.hpp"

namespace client {

class GameScreen {
 public:
  /// `hosted` is null unless this window hosts the game.
  GameScreen(Window& window, UserSettings& settings, const JoinOptions& join_options,
             std::unique_ptr<hosting::HostedGame> hosted);

  /// Returns true if the game consumed the event, so ImGui must not receive it.
  bool handle_event(const InputEvent& event);
  void update(float now, float seconds);
  void draw_world(SceneRenderer& renderer);
  /// Draws the chat, the network panel, the pause menu and the scoreboard.
  PauseMenu::Choice draw_dialogs(const SceneRenderer& renderer);

  /// Whether the first snapshot has arrived, so that there is a world to draw.
  [[nodiscard]] bool has_joined() const { return !view_.seats.empty(); }
  [[nodiscard]] bool is_paused() const { return pause_.is_open(); }
  /// Whether keys go to ImGui instead of to the game.
  [[nodiscard]] bool wants_keyboard() const;
  [[nodiscard]] bool is_hosting() const { return hosted_ != nullptr; }
  [[nodiscard]] std::string window_title() const;
  /// Valid once the user has joined.
  [[nodiscard]] const tickwire::ServerSecurity& security() const { return security_; }

  /// Shows a local notice in the chat and prints it to the terminal.
  void notify(const std::string& text);

  /// Returns false if the user is the host and must confirm first, and opens that confirmation.
  bool may_quit();
  void leave();
  /// Empty until the connection has ended and any hosted server has stopped.
  std::optional<ConnectionResult> result();

 private:
  bool handle_key_press(KeyCode key);
  void run_shortcut(Shortcut shortcut);
  void on_joined();
  void draw_seat(SceneRenderer& renderer, int index);
  void draw_connection_state() const;
  PauseMenu::Choice draw_pause_menu();
  void draw_scores();
  void send_chat(const cubes::Request& line);
  void capture_link();

  Window& window_;
  UserSettings& settings_;
  // Declared before `connection_`, so that the server still runs when the host disconnects.
  std::unique_ptr<hosting::HostedGame> hosted_;
  Connection connection_;
  PlayerControls controls_;
  WorldView view_;
  tickwire::ServerSecurity security_;
  float now_ = 0;

  SoundCues sound_cues_;
  MapTextures maps_;
  ChatBox chat_;
  NetworkPanel network_;
  PauseMenu pause_;
  ServerViewPanel server_view_;
  bool showing_server_view_ = false;
  bool showing_scores_ = false;
  float chat_width_ = 0;
};

}  // namespace client
