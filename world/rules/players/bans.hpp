// Who is kept out.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "world/rules/saved.hpp"

namespace cubes {

bool matches(const Ban& ban, const std::optional<Key>& key,
             const std::optional<tickwire::Address>& address);

/// What one whom it matches is told.
std::string ban_message(const Ban& ban);

class Bans {
 public:
  void restore(std::vector<Ban> bans) { bans_ = std::move(bans); }

  /// Replaces one with the same key and address. Throws tickwire::UsageError past `max_bans`.
  void add(const Ban& ban);
  /// Those that have its name, its key or its address.
  std::vector<Ban> lift(const Ban& pattern);
  Ban lift_at(std::size_t index);

  /// Null if there is none.
  [[nodiscard]] const Ban* find(const std::optional<Key>& key,
                                const tickwire::Address& address) const;
  [[nodiscard]] const std::vector<Ban>& all() const { return bans_; }

  /// All of them, if any has changed since the last call.
  std::optional<std::vector<Ban>> take_changes();

 private:
  std::vector<Ban> bans_;
  bool changed_ = false;
};

}  // namespace cubes
