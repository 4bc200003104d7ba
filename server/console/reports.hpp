// Formats the console's replies about the game. The text has no final newline.
#pragma once

#include <string>
#include <vector>

#include "server/game_stats.hpp"

namespace hosting {

std::string describe_status(const GameStats& stats);
std::string describe_players(const GameStats& stats);
std::string describe_ban(const cubes::Ban& ban);
/// The bans are numbered from 1.
std::string describe_bans(const std::vector<cubes::Ban>& bans);

}  // namespace hosting
