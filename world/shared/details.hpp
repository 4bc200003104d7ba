// What spectators and replays get in place of the roster's messages, and the marks of a replay.
#pragma once

#include <cstdint>
#include <string>

#include "world/shared/roster.hpp"

namespace cubes {

/// A player's row of the scoreboard. Each player has one while the server records or allows
/// spectators. The rest of what a spectator shows is in Entity and Status.
struct Detail {
  TICKWIRE_SCHEMA(Detail, schema::Detail);
  TICKWIRE_FIELD(std::string, name, Name, cleaned(max_name_bytes));
  /// The player's own hue. In a team, their Entity has the team's.
  TICKWIRE_FIELD(std::uint8_t, colour, Colour) = 0;
  /// Its `id` is not sent, and its ping may be 30 s old.
  Score score;
  TICKWIRE_MEMBER(score.ping_ms, PingMs);
  TICKWIRE_MEMBER(score.points, Points);
  TICKWIRE_MEMBER(score.kills, Kills);
  TICKWIRE_MEMBER(score.deaths, Deaths);
  TICKWIRE_MEMBER(score.away, Away);
  TICKWIRE_MEMBER(score.ready, Ready);
  TICKWIRE_MEMBER(score.team, Team, known_team);
  TICKWIRE_MEMBER(score.killed_by, KilledBy);

  friend bool operator==(const Detail&, const Detail&) = default;
};

/// The `kind` of a replay's mark. Files store these numbers, and a later version may add more.
enum class MarkKind : std::uint8_t {
  /// A player died: "Ada killed Bo", or "Bo died".
  kill = 0,
  /// A round of the mission, or a match, has begun.
  round_start = 1,
  /// It is over, and the text gives the result.
  round_end = 2,
  /// In a match of ball mode: "Goal for Red, by Ada".
  goal = 3,
};

/// Makes `roster` list the players that a spectating Client, or that of a Replay, has now. Call it
/// after each update, in place of `Roster::apply`. Returns whether the roster has changed.
template <typename Client>
bool update_roster(Roster& roster, const Client& client) {
  Message all;
  for (const EntityId id : client.players()) {
    const Detail* detail = client.detail(id);
    if (detail == nullptr) continue;
    all.members.push_back({id, detail->colour, detail->name});
    all.scores.push_back(detail->score);
    all.scores.back().id = id;
  }
  return roster.replace(all);
}

}  // namespace cubes
