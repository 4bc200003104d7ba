// Divides the players of a match into two teams.
#pragma once

#include "world/rules/players/profiles.hpp"

namespace cubes {

/// Red if they are equal.
Team smaller_team(const Profiles& profiles);

/// Moves players until the teams differ by at most one. Those who chose their team move last. Of
/// the others, guests move first, because bots are guests. Players who are away are not counted.
void even_out_teams(Profiles& profiles);

}  // namespace cubes
