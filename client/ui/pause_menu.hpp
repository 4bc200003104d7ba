// What Esc opens. The game goes on behind it.
#pragma once

#include <vector>

#include "tickwire/address.hpp"

namespace client {

class PauseMenu {
 public:
  enum class Choice { none, settings, leave, quit };

  /// `addresses` are those of the hosted game. Whoever has any is warned before leaving.
  explicit PauseMenu(std::vector<tickwire::Address> addresses) : addresses_{std::move(addresses)} {}

  [[nodiscard]] bool is_open() const { return open_; }
  void toggle();

  /// Gives the choice back, or `none` if the user must confirm it first.
  Choice request(Choice choice);
  Choice draw();

 private:
  Choice draw_warning();
  void draw_addresses() const;

  std::vector<tickwire::Address> addresses_;
  bool open_ = false;
  Choice unconfirmed_ = Choice::none;
};

}  // namespace client
