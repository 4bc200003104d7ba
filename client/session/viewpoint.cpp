#include "client/session/viewpoint.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"

namespace client {
namespace {

cubes::Point to_point(glm::vec3 tiles) {
  const glm::ivec3 units{glm::round(tiles * float{cubes::tile_side})};
  return {units.x, units.y, units.z};
}

SeatView spectator_seat(SeatRole role, cubes::EntityId id, const cubes::Entity& body) {
  return {.id = id,
          .player = {.at = body.at,
                     .facing = body.facing,
                     .warp = body.warp,
                     .land = body.land,
                     .health = body.health,
                     .team = body.team,
                     .ready = body.ready},
          .body = body,
          .confirmed = body,
          .role = role};
}

}  // namespace

void Viewpoint::follow(cubes::EntityId id) {
  chosen_ = id;
  chosen_name_.clear();
  jumped_ |= std::exchange(flying_, false);
  show(id);
}

void Viewpoint::follow_next(int step) {
  if (players_.empty()) return;

  const auto current = std::ranges::find(players_, followed_);
  if (current == players_.end()) return follow(players_.front());
  const auto count = std::ssize(players_);
  follow(players_[(current - players_.begin() + count + (flying_ ? 0 : step)) % count]);
}

void Viewpoint::fly(glm::vec3 by) {
  flying_ = true;
  at_ += by;
}

void Viewpoint::change_land() {
  if (land_ == cubes::Land::pitch) return;
  flying_ = jumped_ = true;
  land_ = land_ == cubes::Land::meadows ? cubes::Land::ashlands : cubes::Land::meadows;
}

void Viewpoint::show(cubes::EntityId id) {
  jumped_ |= std::exchange(followed_, id) != id;
}

void Viewpoint::choose_player(const cubes::Roster& roster) {
  const cubes::Roster::Entry* chosen = roster.find(chosen_);
  if (chosen != nullptr && chosen_name_.empty()) chosen_name_ = chosen->name;

  if (chosen != nullptr && chosen->name == chosen_name_) {
    show(chosen_);
  } else if (std::ranges::find(players_, followed_) == players_.end()) {
    show(players_.empty() ? cubes::EntityId{} : players_.front());
  }
}

void Viewpoint::direct(GameClient& client, const cubes::Roster& roster) {
  const cubes::Map& map = client.level().map();
  if (!std::exchange(placed_, true)) at_ = in_tiles(cubes::centre_of(cubes::camp_tile(map)));
  const bool on_pitch = client.status().match.ball;
  if (on_pitch != (land_ == cubes::Land::pitch)) {
    land_ = on_pitch ? cubes::Land::pitch : cubes::Land::meadows;
    at_ = in_tiles(on_pitch ? cubes::pitch::centre : cubes::centre_of(cubes::camp_tile(map)));
    jumped_ = true;
  }
  const float edge = static_cast<float>(cubes::size_of(map, land_)) - 0.5F;
  at_ = glm::clamp(at_, {0.5F, 0, 0.5F}, {edge, max_altitude, edge});

  players_.assign(client.players().begin(), client.players().end());
  if (!flying_) choose_player(roster);

  if (flying_ || followed_ == cubes::EntityId{}) {
    client.watch(cubes::Cubes::place({.at = to_point(at_), .land = land_}));
  } else {
    client.watch(followed_);
  }
}

SeatView Viewpoint::seat(std::span<const cubes::Sighting> entities, const Terrain& terrain) {
  const cubes::EntityId id = flying_ ? cubes::EntityId{} : followed_;
  const auto found = std::ranges::find(entities, id, &cubes::Sighting::id);
  if (found != entities.end()) {
    at_ = in_tiles(found->entity.at) * glm::vec3{1, 0, 1};
    land_ = found->entity.land;
    return spectator_seat(SeatRole::follower, id, found->entity);
  }

  const glm::vec3 at = at_ + up * terrain.height_under(index_of(land_), at_);
  // A change of land counts as a warp, as it does for a player.
  return spectator_seat(SeatRole::camera, id,
                        {.at = to_point(at),
                         .land = land_,
                         .warp = static_cast<std::uint8_t>(land_),
                         .health = cubes::full_health});
}

}  // namespace client
