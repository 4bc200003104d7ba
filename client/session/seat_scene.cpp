#include "client/session/seat_scene.hpp"

#include "client/scene/entity_models.hpp"
#include "client/scene/scenery.hpp"
#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"

namespace client {
namespace {

constexpr float see_through_opacity = 0.3F;

// Whether the entity stands in the line from the camera to the player.
bool hides_player(const cubes::Entity& entity, const SeatView& seat, const Camera& camera) {
  const glm::vec3 player = in_tiles(seat.body.centre());
  const glm::vec3 towards_eye = glm::normalize(camera.eye() - player);
  const glm::vec3 offset = in_tiles(entity.centre()) - player;
  return glm::dot(offset, towards_eye) > 0 && glm::length(glm::cross(offset, towards_eye)) <
                                                  in_tiles(cubes::side_of(entity.kind)) * 0.8F;
}

// The player's own cube would hide the tile that they dig, and an enemy can hide the player.
float opacity_of(const cubes::Sighting& seen, const SeatView& seat, const Camera& camera) {
  if (seat.role == SeatRole::camera) return 1;
  const bool in_the_way = seen.id == seat.id ? seat.editing
                                             : cubes::is_enemy(seen.entity.kind) &&
                                                   hides_player(seen.entity, seat, camera);
  return in_the_way ? see_through_opacity : 1;
}

void add_guides(Scene& scene, const WorldView& view, const SeatView& seat) {
  const glm::vec3 at = in_tiles(seat.body.at);
  scene.add_decal(DecalShape::ring, at, 0.78F, Colour{1}, 0.85F);
  if (seat.role != SeatRole::player) return;

  if (seat.edit_target) {
    glm::vec3 tile = in_tiles(cubes::centre_of(*seat.edit_target));
    tile.y = scene.terrain.height_under(scene.land, tile);
    const Colour cream = rgb(0xFFF6C8);
    scene.add_decal(DecalShape::frame, tile, 0.5F, cream, 0.7F);
    // Corner posts keep the target tile visible when the player stands between it and the camera.
    for (int corner = 0; corner < 4; ++corner) {
      const glm::vec3 offset = direction_of((static_cast<float>(corner) + 0.5F) * pi / 2) * 0.67F;
      scene.add({tile + offset + up * 0.12F, {0.05F, 0.24F, 0.05F}, 0, 0, cream, 0.8F, 1});
    }
  }
  if (seat.targets.shot) {
    const cubes::Entity& target = seat.targets.shot->entity;
    scene.add_decal(DecalShape::ring, in_tiles(target.at),
                    in_tiles(cubes::side_of(target.kind)) + 0.15F, rgb(0xFF5A48), 0.9F);
  }

  auto goal = view.goal_of(seat);
  if (const auto ball = cubes::pitch::find_ball(view.entities); ball && !goal)
    goal = ball->entity.at;
  if (!goal || cubes::within(seat.body.at, *goal, cubes::beacon_radius)) return;

  const float heading = heading_of(in_tiles(*goal) - at);
  const glm::vec3 tip =
      at + glm::vec3{0, 0.6F, 0} + direction_of(heading) * (3 + 0.1F * std::sin(scene.seconds * 5));
  for (const float arm : {heading - 0.7F, heading + 0.7F}) {
    scene.add({tip - direction_of(arm) * 0.2F, {0.55F, 0.05F, 0.13F}, arm, 0, rgb(0xFFC747), 1, 1});
  }
}

}  // namespace

Scene seat_scene(const WorldView& view, const SeatView& seat, const Camera& camera,
                 bool show_server_position, float now) {
  Scene scene{view.terrain(), index_of(seat.body.land), now};
  add_landmarks(scene, view.map, view.status, camera);
  add_ambient_particles(scene, camera);

  for (const cubes::Sighting& seen : view.entities) {
    if (seen.entity.land != seat.body.land) continue;
    add_entity_model(scene, seen.entity, view.effects.pose(seen.id),
                     opacity_of(seen, seat, camera));
  }
  view.effects.add_to(scene);
  if (seat.body.health > 0 && seat.role != SeatRole::camera) add_guides(scene, view, seat);

  if (show_server_position && !view.spectating() && seat.confirmed.land == seat.body.land) {
    scene.add({.centre = in_tiles(seat.confirmed.centre()),
               .size = glm::vec3{in_tiles(cubes::side_of(cubes::Kind::player)) * 1.08F},
               .heading = in_radians(seat.confirmed.facing),
               .opacity = 0.4F,
               .glow = 0.5F});
  }
  if (show_server_position && view.server_ball) {
    scene.add({.centre = in_tiles(*view.server_ball),
               .size = glm::vec3{in_tiles(cubes::side_of(cubes::Kind::ball)) * 0.9F},
               .colour = rgb(0xFFC747),
               .opacity = 0.5F,
               .glow = 0.5F});
  }
  return scene;
}

}  // namespace client
