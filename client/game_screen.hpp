// One game, from the first attempt to connect until it is over.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/controls.hpp"
#include "client/ui/chat_box.hpp"
#include "client/ui/network_panel.hpp"
#include "client/ui/pause_menu.hpp"
#include "client/ui/server_view.hpp"

namespace client {

class GameScreen {
 public:
  /// `hosted` is null when the game is someone else's.
  GameScreen(Window& window, UserSettings& settings, const JoinOptions& join_options,
             std::unique_ptr<hosting::HostedGame> hosted);

  /// True if the event was for the game alone, and ImGui should not hear it.
  bool handle_event(const InputEvent& event);
  void update(float now, float seconds);
  void draw_world(Renderer& renderer);
  /// The chat and the panels.
  PauseMenu::Choice draw_dialogs(const Renderer& renderer);

  /// Whether there is anything to draw yet.
  [[nodiscard]] bool has_joined() const { return !view_.seats.empty(); }
  [[nodiscard]] bool is_paused() const { return pause_.is_open(); }
  /// Whether ImGui has the keyboard.
  [[nodiscard]] bool wants_keyboard() const;
  [[nodiscard]] bool is_hosting() const { return hosted_ != nullptr; }
  [[nodiscard]] std::string window_title() const;

  /// False if a host must confirm it first.
  bool may_quit();
  void leave();
  /// As Connection::outcome.
  std::optional<ConnectionResult> result();

 private:
  bool handle_key_press(KeyCode key);
  void run_shortcut(Shortcut shortcut);
  void draw_seat(Renderer& renderer, int index);
  void draw_connection_state() const;
  void send_chat(const cubes::Request& line);
  void capture_link();
  /// A line from the window itself, in the chat and on the terminal.
  void notify(const std::string& text);

  Window& window_;
  UserSettings& settings_;
  // Before the connection, so that the host's own client can say goodbye.
  std::unique_ptr<hosting::HostedGame> hosted_;
  Connection connection_;
  PlayerControls controls_;
  WorldView view_;
  float now_ = 0;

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
