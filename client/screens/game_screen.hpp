// The screen of a player or a spectator. It owns one connection, from the first attempt to connect
// until it ends.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/screens/world_screen.hpp"
#include "client/ui/chat_box.hpp"
#include "client/ui/network_panel.hpp"
#include "client/ui/server_view.hpp"

namespace client {

class GameScreen final : public WorldScreen {
 public:
  /// `hosted` is null unless this window hosts the game.
  GameScreen(Window& window, UserSettings& settings, const JoinOptions& join_options,
             std::unique_ptr<hosting::HostedGame> hosted);

  void update(float now, float seconds);
  void draw_world(SceneRenderer& renderer) override;
  PauseMenu::Choice draw_dialogs(const SceneRenderer& renderer) override;

  /// Whether the first snapshot has arrived, so that there is a world to draw.
  [[nodiscard]] bool has_joined() const { return !view_.seats.empty(); }
  [[nodiscard]] bool wants_keyboard() const override;
  [[nodiscard]] bool is_hosting() const { return hosted_ != nullptr; }
  [[nodiscard]] std::string window_title() const override;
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
  bool handle_key_press(KeyCode key) override;
  void run_shortcut(Shortcut shortcut) override;
  [[nodiscard]] bool ui_has_mouse() const override;
  void toggle_partner();
  void on_joined();
  void draw_connection_state() const;
  PauseMenu::Choice draw_pause_menu();
  void confirm_removal(const Removal& removal);
  void send_chat(const cubes::Request& line);
  void capture_link();

  // Declared before `connection_`, so that the server still runs when the host disconnects.
  std::unique_ptr<hosting::HostedGame> hosted_;
  Connection connection_;
  /// As asked for. The roster may not have arrived when a partner is added.
  std::string player_name_;
  tickwire::ServerSecurity security_;

  ChatBox chat_;
  NetworkPanel network_;
  ServerViewPanel server_view_;
};

}  // namespace client
