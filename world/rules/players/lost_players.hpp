// The state of players who lost their session, kept in memory in case they join again.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "world/rules/players/saved_players.hpp"

namespace cubes {

struct LostPlayer {
  /// The name that the client asked for. The player may have had a number after it.
  std::string requested_name;
  SavedPlayers::Entry state;
};

class LostPlayers {
 public:
  /// Beyond this limit, the oldest are forgotten.
  static constexpr std::size_t max_players = 1000;

  void add(LostPlayer player);
  [[nodiscard]] bool contains(const PlayerKey& key, std::string_view name) const {
    return find(key, name) != players_.end();
  }
  /// Removes and returns the player with this key who had this name or, failing that, asked for it.
  std::optional<LostPlayer> take(const PlayerKey& key, std::string_view name);
  void reset_scores();

 private:
  /// Each join searches the entries, and `name_key` is too slow to repeat for all of them.
  struct Entry {
    LostPlayer lost;
    std::string name_key;
    std::string requested_name_key;
  };

  [[nodiscard]] std::deque<Entry>::const_iterator find(const PlayerKey& key,
                                                       std::string_view name) const;

  /// Newest first.
  std::deque<Entry> players_;
};

}  // namespace cubes
