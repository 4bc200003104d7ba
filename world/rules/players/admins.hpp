// The keys whose owners may run console commands from a client.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "world/rules/saved.hpp"

namespace cubes {

class Admins {
 public:
  /// Replaces the keys that come from the host's settings. They are not saved.
  void configure(std::vector<PlayerKey> keys) { configured_ = std::move(keys); }
  void restore(std::vector<SavedAdmin> admins) { added_ = std::move(admins); }
  /// Sets an admin's key that lasts only for this game. Its owner plays as a guest, or the key
  /// would own a saved name that nobody could use again.
  void set_temporary_key(const PlayerKey& key) { temporary_key_ = key; }

  /// The key must not be an admin's yet. Throws tickwire::UsageError beyond `max_admins`.
  void add(const SavedAdmin& admin);
  /// Removes a key that `add` or `restore` added.
  void remove(const PlayerKey& key);

  [[nodiscard]] bool contains(const PlayerKey& key) const;
  /// Whether an Applicant or a ConnectionStats is an admin's. A key does not count in protocol 1,
  /// where its proof can be relayed and the connection taken over.
  [[nodiscard]] bool accepts(const auto& client) const {
    return client.encrypted && client.key && contains(*client.key);
  }
  /// The key under which a client plays. Empty for a guest.
  [[nodiscard]] std::optional<PlayerKey> player_key(const std::optional<PlayerKey>& key) const {
    return key == temporary_key_ ? std::nullopt : key;
  }

  [[nodiscard]] const std::vector<PlayerKey>& configured() const { return configured_; }
  [[nodiscard]] const std::vector<SavedAdmin>& added() const { return added_; }
  /// The whole of `added`, if it has changed since the last call.
  std::optional<std::vector<SavedAdmin>> take_changes();

 private:
  std::vector<PlayerKey> configured_;
  std::vector<SavedAdmin> added_;
  std::optional<PlayerKey> temporary_key_;
  bool changed_ = false;
};

}  // namespace cubes
