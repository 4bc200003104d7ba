// The menu that Esc opens. A game keeps running behind it, and a replay waits.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "client/session/removal.hpp"
#include "tickwire/client_types.hpp"

namespace client {

class PauseMenu {
 public:
  enum class Choice { none, settings, leave, quit };

  /// `addresses` are the hosted game's, or empty if the user is not the host. A host must confirm
  /// before leaving.
  explicit PauseMenu(std::vector<tickwire::Address> addresses) : addresses_{std::move(addresses)} {}

  [[nodiscard]] bool is_open() const { return open_; }
  void toggle();

  /// Returns `choice`, or opens the confirmation and returns `none` if the user must confirm first.
  Choice request(Choice choice);
  /// A replay has no `security`.
  Choice draw(const std::optional<tickwire::ServerSecurity>& security);

  /// Asks an admin to confirm, and for a reason. If they do, `take_removal` returns it once.
  void confirm(Removal removal);
  std::optional<Removal> take_removal() { return std::exchange(confirmed_, std::nullopt); }

 private:
  void draw_removal();
  Choice draw_warning();
  void draw_addresses() const;
  void draw_security(const tickwire::ServerSecurity& security) const;

  std::vector<tickwire::Address> addresses_;
  bool open_ = false;
  Choice unconfirmed_ = Choice::none;
  std::optional<Removal> removal_;
  std::optional<Removal> confirmed_;
};

}  // namespace client
