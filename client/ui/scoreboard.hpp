// The scoreboard, shown while its key is held and at the end of a round or a match.
#pragma once

#include <optional>

#include "client/session/removal.hpp"
#include "client/session/world_view.hpp"

namespace client {

struct ScoreboardClick {
  /// The player in whose row a spectator clicked.
  std::optional<cubes::EntityId> followed;
  std::optional<Removal> removal;
};

/// Lists the top players, and the local or followed players at any rank. After a round, also shows
/// the result. `as_admin` adds Kick and Ban buttons to the other players' rows.
ScoreboardClick draw_scoreboard(const WorldView& view, bool as_admin);

bool round_is_over(const cubes::Status& status);

}  // namespace client
