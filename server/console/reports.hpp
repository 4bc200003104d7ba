// What the console shows of a game, as text with no final newline.
#pragma once

#include <string>
#include <vector>

#include "server/game_stats.hpp"

namespace hosting {

std::string describe_status(const GameStats& stats);
std::string describe_players(const GameStats& stats);
std::string describe_ban(const cubes::Ban& ban);
/// Numbered from 1.
std::string describe_bans(const std::vector<cubes::Ban>& bans);

}  // namespace hosting
