// The main menu, where the user enters a name and joins, finds, hosts or replays a game.
#pragma once

#include <optional>
#include <string>

#include "client/settings/settings.hpp"
#include "client/ui/lan_list.hpp"
#include "client/ui/replay_list.hpp"
#include "tickwire/address.hpp"

namespace client {

class Menu {
 public:
  enum class Choice { none, connect, spectate, replay, host, settings, quit };

  /// The text fields' contents. Passwords are never saved.
  std::string address;
  std::string port = std::to_string(tickwire::default_port);
  std::string hosting_password;
  /// The user's, as --admin takes it. Empty for a guest.
  std::string public_key;
  std::filesystem::path replays_folder;
  /// The file that goes with `Choice::replay`.
  std::filesystem::path replay;

  /// `reason` is why the last game or attempt ended, or empty.
  void reopen(std::string reason);
  /// `reason` is why a replay could not be opened, or empty.
  void open_replays(std::string reason);
  /// Returns to the first page. False if the first page is already showing.
  bool go_back();

  /// `problems` holds non-fatal errors to display, or is empty.
  Choice draw(UserSettings& settings, const std::string& problems);
  [[nodiscard]] std::string window_title() const;

 private:
  Choice draw_first_page(UserSettings& settings, const std::string& problems);
  Choice draw_joining(UserSettings& settings);
  Choice draw_hosting(HostChoices& host);
  Choice draw_lan_page(const UserSettings& settings);
  Choice draw_replays_page();
  void search(const UserSettings& settings);

  std::string reason_;
  bool opening_ = true;
  /// Each is set while its page is showing, so at most one is set.
  std::optional<LanList> lan_;
  std::optional<ReplayList> replays_;
  bool showing_characters_ = false;
};

}  // namespace client
