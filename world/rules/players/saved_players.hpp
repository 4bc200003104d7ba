// A saving server's record of players and ground, and of what the save does not have yet.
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

class SavedPlayers {
 public:
  struct Entry {
    SavedPlayer player;
    /// GameContext::reset_count when their place was noted. Empty until they have had a place.
    std::optional<int> position_reset_count;
  };

  SavedPlayers(GameContext& context, Chat& chat, std::vector<SavedPlayer> players);

  /// Null for a name that nobody owns.
  [[nodiscard]] const Entry* find(std::string_view name) const;
  /// Whether a name that looks like this one belongs to someone with another key.
  [[nodiscard]] bool resembles_owned_name(std::string_view name,
                                          const std::optional<Key>& key) const;
  [[nodiscard]] bool is_tracked(EntityId id) const { return tracked_.contains(id); }
  [[nodiscard]] bool full() const { return entries_.size() >= max_saved_players; }

  /// Starts to keep track of one who has a key, under a name that is theirs or nobody's. Null if
  /// the name is new, and either the ledger is full or their address has had its share.
  const Entry* track(const Person& profile, const tickwire::Address& from);
  /// Takes a last note of them, if they were followed.
  void untrack(const Person& profile);
  /// The name must be saved, and its owner not followed.
  void forget(std::string_view name);

  void mark_all_ground_dirty() { all_ground_dirty_ = true; }

  void take_changes(Changes& changes);
  /// As of the last `take_changes`.
  [[nodiscard]] std::vector<SavedPlayer> players() const;

 private:
  [[nodiscard]] std::string key_of(std::string_view name) const;
  /// True if anything differs from the last note.
  bool update_entry(const Person& profile, Entry& entry);
  SavedPatches take_dirty_ground();

  GameContext& context_;
  Chat& chat_;
  /// By `key_of` the name.
  std::map<std::string, Entry> entries_;
  std::multimap<std::string, const Entry*> by_confusable_key_;
  std::map<EntityId, Entry*> tracked_;
  /// How many new names each IPv4 address or IPv6 /64 has brought since the start.
  std::map<tickwire::Ip, int> new_names_by_prefix_;

  /// Keys of names whose owners have left since changes were last taken.
  std::set<std::string> dirty_keys_;
  std::vector<std::string> forgotten_;
  bool all_ground_dirty_ = false;
};

}  // namespace cubes
