// The list of banned keys and addresses.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "world/rules/saved.hpp"

namespace cubes {

bool matches(const Ban& ban, const std::optional<PlayerKey>& key,
             const std::optional<tickwire::Address>& address);

/// The message that a banned player is shown.
std::string ban_message(const Ban& ban);

class Bans {
 public:
  void restore(std::vector<Ban> bans) { bans_ = std::move(bans); }

  /// Replaces any ban with the same key and address. Throws tickwire::UsageError if the list
  /// already has `max_bans` others.
  void add(const Ban& ban);
  /// Removes and returns every ban that has the name, the key or the address of `pattern`.
  std::vector<Ban> lift(const Ban& pattern);
  Ban lift_at(std::size_t index);

  /// Null if no ban matches.
  [[nodiscard]] const Ban* find(const std::optional<PlayerKey>& key,
                                const tickwire::Address& address) const;
  [[nodiscard]] const std::vector<Ban>& all() const { return bans_; }

  /// The whole list, if it has changed since the last call.
  std::optional<std::vector<Ban>> take_changes();

 private:
  std::vector<Ban> bans_;
  bool changed_ = false;
};

}  // namespace cubes
