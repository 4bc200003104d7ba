// The first screen: a name, an address to join, or a game to host.
#pragma once

#include <string>

#include "client/settings/settings.hpp"
#include "tickwire/address.hpp"

namespace client {

class Menu {
 public:
  enum class Choice { none, connect, host, settings, quit, cancel };

  /// As typed.
  std::string address;
  std::string port = std::to_string(tickwire::default_port);

  /// `reason` is why the last game or attempt ended, or empty.
  void reopen(std::string reason);
  Choice draw(Settings& settings, const std::string& settings_problem);

  /// In place of the menu, while an answer is awaited.
  static Choice draw_waiting(const std::string& server);

 private:
  Choice draw_joining(Settings& settings);
  Choice draw_hosting(Settings& settings);

  std::string reason_;
  bool opening_ = true;
};

}  // namespace client
