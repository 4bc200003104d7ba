// The first screen: a name, and a game to join, to find or to host.
#pragma once

#include <optional>
#include <string>

#include "client/settings/settings.hpp"
#include "client/ui/lan_list.hpp"
#include "tickwire/address.hpp"

namespace client {

class Menu {
 public:
  enum class Choice { none, connect, host, settings, quit, cancel };

  /// As typed. Passwords are never stored.
  std::string address;
  std::string port = std::to_string(tickwire::default_port);
  std::string hosting_password;

  /// `reason` is why the last game or attempt ended, or empty.
  void reopen(std::string reason);
  /// For the game at `address`.
  void ask_for_password(std::string reason);
  /// It is given once, so that no other server is ever tried with it.
  std::string take_password();
  /// From another page to the first. False if that is showing already.
  bool go_back();

  /// `problems` are those that the game goes on despite, or empty.
  Choice draw(UserSettings& settings, const std::string& problems);
  [[nodiscard]] std::string window_title() const;

  /// In place of the menu, while an answer is awaited.
  static Choice draw_waiting(const std::string& server);

 private:
  Choice draw_first_page(UserSettings& settings, const std::string& problems);
  Choice draw_joining(UserSettings& settings);
  Choice draw_hosting(UserSettings& settings);
  Choice draw_lan_page(const UserSettings& settings);
  Choice draw_password_page();
  void search(const UserSettings& settings);

  std::string reason_;
  bool opening_ = true;
  /// At most one is set, while its page shows.
  std::optional<LanList> lan_;
  std::optional<std::string> password_;
};

}  // namespace client
