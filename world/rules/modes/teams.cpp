#include "world/rules/modes/teams.hpp"

#include <algorithm>
#include <cstdlib>

#include "world/shared/match.hpp"

namespace cubes {
namespace {

// How many more players the red team has than the blue.
int red_surplus(const Profiles& profiles) {
  int surplus = 0;
  for (const auto& [id, profile] : profiles.all()) {
    if (profile.score.away || profile.match.team == Team::none) continue;
    surplus += profile.match.team == Team::red ? 1 : -1;
  }
  return surplus;
}

}  // namespace

Team smaller_team(const Profiles& profiles) {
  return red_surplus(profiles) > 0 ? Team::blue : Team::red;
}

void even_out_teams(Profiles& profiles) {
  const int surplus = red_surplus(profiles);
  const Team larger = surplus > 0 ? Team::red : Team::blue;

  std::vector<Profile*> members;
  for (const auto& [id, profile] : profiles.all()) {
    if (!profile.score.away && profile.match.team == larger) members.push_back(&profiles.at(id));
  }
  std::ranges::stable_sort(members, {}, [](const Profile* member) {
    return std::pair{member->match.chose_team, member->key.has_value()};
  });
  for (int i = 0; i < std::abs(surplus) / 2; ++i) members[i]->match.team = opponent_of(larger);
}

}  // namespace cubes
