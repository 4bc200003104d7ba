#include "world/rules/players/lost_players.hpp"

#include <algorithm>
#include <utility>

#include "world/shared/text.hpp"

namespace cubes {

void LostPlayers::add(LostPlayer player) {
  players_.push_front(std::move(player));
  if (players_.size() > max_players) players_.pop_back();
}

std::optional<LostPlayer> LostPlayers::take(const PlayerKey& key, std::string_view name) {
  const auto found = find(key, name);
  if (found == players_.end()) return std::nullopt;

  LostPlayer player = *found;
  players_.erase(found);
  return player;
}

void LostPlayers::reset_scores() {
  for (LostPlayer& lost : players_) {
    SavedPlayer& player = lost.state.player;
    player.points = player.kills = player.deaths = 0;
  }
}

std::deque<LostPlayer>::const_iterator LostPlayers::find(const PlayerKey& key,
                                                         std::string_view name) const {
  const std::string wanted = name_key(name);
  const auto had_name = std::ranges::find_if(players_, [&](const LostPlayer& lost) {
    return lost.state.player.key == key && name_key(lost.state.player.name) == wanted;
  });
  if (had_name != players_.end()) return had_name;

  return std::ranges::find_if(players_, [&](const LostPlayer& lost) {
    return lost.state.player.key == key && name_key(lost.requested_name) == wanted;
  });
}

}  // namespace cubes
