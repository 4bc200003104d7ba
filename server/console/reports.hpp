// Formats the console's replies about the game. The text has no final newline.
#pragma once

#include <string>
#include <vector>

#include "server/game_stats.hpp"

namespace hosting {

std::string describe_status(const GameStats& stats);
std::string describe_players(const GameStats& stats);
/// " (REASON)", or nothing if the reason is empty.
std::string describe_reason(const std::string& reason);
std::string describe_ban(const cubes::Ban& ban, cubes::WallTime now);
/// The bans are numbered from 1.
std::string describe_bans(const std::vector<cubes::Ban>& bans, cubes::WallTime now);
std::string describe_muted(const cubes::Mute& mute, cubes::WallTime now);
std::string describe_mutes(const std::vector<cubes::Mute>& mutes, cubes::WallTime now);
std::string describe_admin(const cubes::SavedAdmin& admin);
std::string describe_admins(const std::vector<cubes::AdminInfo>& admins);

}  // namespace hosting
