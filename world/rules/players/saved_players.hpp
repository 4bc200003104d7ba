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

class Ledger {
 public:
  struct Entry {
    SavedPlayer player;
    /// Stage::fresh_starts when their place was noted. Empty until they have had a place.
    std::optional<int> placed_in;
  };

  Ledger(Stage& stage, Chat& chat, std::vector<SavedPlayer> players);

  /// Null for a name that nobody owns.
  [[nodiscard]] const Entry* find(std::string_view name) const;
  /// Whether a name that looks like this one belongs to someone with another key.
  [[nodiscard]] bool resembles_anothers(std::string_view name, const std::optional<Key>& key) const;
  [[nodiscard]] bool follows(EntityId id) const { return here_.contains(id); }
  [[nodiscard]] bool full() const { return entries_.size() >= max_saved_players; }

  /// Starts to keep track of one who has a key, under a name that is theirs or nobody's. Null if
  /// the name is new, and either the ledger is full or their address has had its share.
  const Entry* follow(const Person& person, const tickwire::Address& from);
  /// Takes a last note of them, if they were followed.
  void release(const Person& person);
  /// The name must be saved, and its owner not followed.
  void forget(std::string_view name);

  void all_ground_changed() { all_ground_changed_ = true; }

  void take_changes(Changes& changes);
  /// As of the last `take_changes`.
  [[nodiscard]] std::vector<SavedPlayer> players() const;

 private:
  [[nodiscard]] std::string key_of(std::string_view name) const;
  /// True if anything differs from the last note.
  bool note(const Person& person, Entry& entry);
  SavedPatches take_ground();

  Stage& stage_;
  Chat& chat_;
  /// By `key_of` the name.
  std::map<std::string, Entry> entries_;
  std::multimap<std::string, const Entry*> by_look_key_;
  std::map<EntityId, Entry*> here_;
  /// How many new names each IPv4 address or IPv6 /64 has brought since the start.
  std::map<tickwire::Ip, int> claims_;

  /// Keys of names whose owners have left since changes were last taken.
  std::set<std::string> unsaved_;
  std::vector<std::string> forgotten_;
  bool all_ground_changed_ = false;
};

}  // namespace cubes
