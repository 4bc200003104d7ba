// On a server that saves: the saved players, and the player and terrain changes not yet saved.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "net/base/ip.hpp"
#include "world/rules/chat/chat.hpp"

namespace cubes {

/// What a save keeps of a player who is in the game, and has a key.
SavedPlayer current_state(GameContext& context, const Chat& chat, const Profile& profile);

class SavedPlayers {
 public:
  struct Entry {
    SavedPlayer player;
    /// GameContext::reset_count when the position was recorded. Empty if none has been recorded.
    std::optional<int> position_reset_count;
  };

  SavedPlayers(GameContext& context, Chat& chat, std::vector<SavedPlayer> players);

  /// Null for a name that nobody owns.
  [[nodiscard]] const Entry* find(std::string_view name) const;
  /// Whether a name that is confusable with this one is owned by a different key.
  [[nodiscard]] bool resembles_owned_name(std::string_view name,
                                          const std::optional<PlayerKey>& key) const;
  [[nodiscard]] bool is_tracked(EntityId id) const { return tracked_.contains(id); }
  [[nodiscard]] bool full() const { return entries_.size() >= max_saved_players; }

  /// Starts saving a player. They must have a key, and their name must be their own or unowned.
  /// Returns null if the name is new, and either the table is full or their address has reached
  /// `max_names_per_address`.
  const Entry* track(const Profile& profile, const tickwire::Address& from);
  /// Records the player's final state and stops tracking them. Does nothing if they are untracked.
  void untrack(const Profile& profile);
  /// Deletes a saved player. The name must be saved, and its owner must not be tracked.
  void forget(std::string_view name);
  /// Zeroes the saved score of one name, which must be saved, or of every name.
  void reset_scores(std::optional<std::string_view> name);

  void mark_all_ground_dirty();

  void take_changes(SaveChanges& changes);
  /// Every saved player, as of the last `take_changes`.
  [[nodiscard]] std::vector<SavedPlayer> players() const;

 private:
  [[nodiscard]] std::string key_of(std::string_view name) const;
  /// Copies the player's current state into `entry`. True if anything changed.
  bool update_entry(const Profile& profile, Entry& entry);

  GameContext& context_;
  Chat& chat_;
  /// Keyed by `key_of(name)`.
  std::map<std::string, Entry> entries_;
  std::multimap<std::string, const Entry*> by_confusable_key_;
  std::map<EntityId, Entry*> tracked_;
  /// How many new names each IPv4 address or IPv6 /64 has registered since the server started.
  std::map<tickwire::Ip, int> new_names_by_prefix_;

  /// The keys in `entries_` of players who left with changes since the last `take_changes`.
  std::set<std::string> dirty_keys_;
  std::vector<std::string> forgotten_;
};

}  // namespace cubes
