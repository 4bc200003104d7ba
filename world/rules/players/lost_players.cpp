#include "world/rules/players/lost_players.hpp"

#include <algorithm>
#include <utility>

#include "world/shared/text.hpp"

namespace cubes {

void LostPlayers::add(LostPlayer player) {
  Entry entry{.name_key = name_key(player.state.player.name),
              .requested_name_key = name_key(player.requested_name)};
  entry.lost = std::move(player);
  players_.push_front(std::move(entry));
  if (players_.size() > max_players) players_.pop_back();
}

std::optional<LostPlayer> LostPlayers::take(const PlayerKey& key, std::string_view name) {
  const auto found = find(key, name);
  if (found == players_.end()) return std::nullopt;

  LostPlayer player = found->lost;
  players_.erase(found);
  return player;
}

void LostPlayers::reset_scores() {
  for (Entry& entry : players_) {
    SavedPlayer& player = entry.lost.state.player;
    player.points = player.kills = player.deaths = 0;
  }
}

std::deque<LostPlayers::Entry>::const_iterator LostPlayers::find(const PlayerKey& key,
                                                                 std::string_view name) const {
  const std::string wanted = name_key(name);
  const auto had_name = std::ranges::find_if(players_, [&](const Entry& entry) {
    return entry.name_key == wanted && entry.lost.state.player.key == key;
  });
  if (had_name != players_.end()) return had_name;

  return std::ranges::find_if(players_, [&](const Entry& entry) {
    return entry.requested_name_key == wanted && entry.lost.state.player.key == key;
  });
}

}  // namespace cubes
