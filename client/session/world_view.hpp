// One frame's copy of the game, which the window draws without holding the connection's lock.
#pragma once

#include <optional>
#include <vector>

#include "client/scene/effects.hpp"
#include "client/session/chat_log.hpp"
#include "client/session/connection.hpp"
#include "client/session/kill_feed.hpp"
#include "client/session/terrain_cache.hpp"
#include "client/session/viewpoint.hpp"

namespace client {

class Playback;

struct WorldView {
  /// `now` is the window's clock, in seconds.
  void refresh(Connection::Shared& shared, float now);
  /// The clock is then the replay's position. The terrain is updated around the viewpoint or, with
  /// `whole_land`, everywhere in its land.
  void refresh(Playback& playback, bool whole_land = false);

  /// Empty until the entity's roster entry has arrived.
  [[nodiscard]] std::string name_of(cubes::EntityId id) const;
  [[nodiscard]] const Terrain& terrain() const { return terrain_cache.terrain(); }
  [[nodiscard]] bool spectating() const {
    return !seats.empty() && seats[0].role != SeatRole::player;
  }
  /// Whether this window controls that player.
  [[nodiscard]] bool is_local(cubes::EntityId id) const;
  /// Whether this window controls or follows that player.
  [[nodiscard]] bool is_in_focus(cubes::EntityId id) const;
  /// Where the mission or the match wants this player to go, if anywhere.
  [[nodiscard]] std::optional<cubes::Point> goal_of(const SeatView& seat) const;

  tickwire::ClientState state = tickwire::ClientState::connecting;
  tickwire::ClientStats stats;
  cubes::Map map;
  cubes::Status status;
  /// Empty while connecting. A spectator has one, which comes from `viewpoint`.
  std::vector<SeatView> seats;
  Viewpoint viewpoint;
  /// From both lands, including the local players.
  std::vector<cubes::Sighting> entities;

  /// Where the newest snapshot has the ball. Empty unless the client predicts the ball.
  std::optional<cubes::Point> server_ball;
  /// Whether the server's status has reported a new goal in this frame.
  bool goal_scored = false;

  /// The tiles whose height changed in this frame.
  std::vector<TerrainCache::Edit> edits;

  TerrainCache terrain_cache;
  cubes::Roster roster;
  /// The roster, sorted by score.
  std::vector<cubes::Roster::Entry> ranking;
  KillFeed kill_feed;
  ChatLog chat;
  Effects effects;
  float refreshed_at = 0;
  /// Until then, the view is catching up with a jump of the viewpoint or of time. So entities that
  /// come or go, and changes in the ground, are not events.
  float catching_up_until = -1;
  /// Whether a replay's time has jumped since the previous frame.
  bool time_jumped = false;
  /// Until when each seat counts as `editing`.
  std::array<float, tickwire::max_seats> editing_until{};
};

}  // namespace client
