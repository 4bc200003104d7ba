// The list of banned keys, addresses and subnets.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "world/rules/saved.hpp"

namespace cubes {

/// The length in bits of an address of this family: 32 or 128.
int address_bits(const tickwire::Address& address);
/// The address with only its first `prefix_bits` bits, and no port.
tickwire::Address subnet_of(const tickwire::Address& address, int prefix_bits);

bool matches(const Ban& ban, const std::optional<PlayerKey>& key,
             const std::optional<tickwire::Address>& address);

/// The message that a banned player is shown.
std::string ban_message(const Ban& ban, WallTime now);

class Bans {
 public:
  void restore(std::vector<Ban> bans) { bans_ = std::move(bans); }

  /// Replaces any ban with the same key, address and prefix. Throws tickwire::UsageError if the
  /// list already has `max_bans` others.
  void add(const Ban& ban);
  /// Removes and returns every ban that has the name, the key, or the address and prefix of
  /// `pattern`.
  std::vector<Ban> lift(const Ban& pattern);
  Ban lift_at(std::size_t index);
  void remove_expired(WallTime now);

  /// Of the bans that match, the one that lasts longest. Null if there is none.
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
