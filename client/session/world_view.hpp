// One frame's copy of the game, which the window draws without holding the connection's lock.
#pragma once

#include <optional>
#include <vector>

#include "client/scene/effects.hpp"
#include "client/session/aiming.hpp"
#include "client/session/chat_log.hpp"
#include "client/session/connection.hpp"
#include "client/session/kill_feed.hpp"
#include "client/session/terrain_cache.hpp"

namespace client {

struct SeatView {
  cubes::EntityId id{};
  cubes::Player player;
  /// `body` is the entity to draw, and `confirmed` is the same entity in the newest snapshot.
  cubes::Entity body;
  cubes::Entity confirmed;
  /// The entities that this player can hit from its current position.
  std::vector<cubes::Sighting> attackable;
  Targets targets;
  std::optional<cubes::Tile> edit_target;
  /// Whether the player is digging or raising, or did so a moment ago.
  bool editing = false;
};

struct WorldView {
  /// `now` is the window's clock, in seconds.
  void refresh(Connection::Shared& shared, float now);

  /// Empty until the entity's roster entry has arrived.
  [[nodiscard]] std::string name_of(cubes::EntityId id) const;
  [[nodiscard]] const Terrain& terrain() const { return terrain_cache.terrain(); }
  [[nodiscard]] bool is_local(cubes::EntityId id) const;
  /// Where the mission or the match wants this player to go, if anywhere.
  [[nodiscard]] std::optional<cubes::Point> goal_of(const SeatView& seat) const;

  tickwire::ClientState state = tickwire::ClientState::connecting;
  tickwire::ClientStats stats;
  cubes::Map map;
  cubes::Status status;
  /// Empty while connecting.
  std::vector<SeatView> seats;
  /// From both lands, including the local players.
  std::vector<cubes::Sighting> entities;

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
  /// Until when each seat counts as `editing`.
  std::array<float, tickwire::max_seats> editing_until{};
};

}  // namespace client
