#include "client/scene/effects.hpp"

#include "client/scene/camera.hpp"
#include "client/scene/entity_models.hpp"
#include "client/scene/hash_noise.hpp"
#include "client/scene/land_theme.hpp"
#include "client/scene/units.hpp"

namespace client {
namespace {

constexpr float burst_seconds = 0.6F;
constexpr float tracer_seconds = 0.25F;

/// A counter that stays lower for this long was not just rolled back: an outage lost its events.
constexpr float max_rollback_seconds = 1;

/// Whether `counter` has passed `highest`, allowing for wraparound. Updates `highest`.
bool counter_advanced(std::uint8_t& highest, std::uint8_t counter, float since_advanced) {
  const bool ahead = static_cast<std::int8_t>(counter - highest) > 0;
  if (ahead || since_advanced > max_rollback_seconds) highest = counter;
  return ahead;
}

void advance_pose(Pose& pose, const cubes::Entity& from, const cubes::Entity& to, float seconds) {
  for (float* since : {&pose.since_swing, &pose.since_shot, &pose.since_hurt, &pose.since_death}) {
    *since += seconds;
  }

  const float step = in_tiles(cubes::distance(from.at, to.at));
  const float fraction = 1 - std::exp(-18 * seconds);
  pose.distance_walked += step;
  pose.walk_blend += ((step > seconds ? 1.0F : 0.0F) - pose.walk_blend) * fraction;

  float heading = in_radians(to.facing);
  if (to.kind == cubes::Kind::ball) {
    heading = step > 0 ? heading_of(in_tiles(to.at - from.at)) : pose.heading;
  }
  pose.heading += std::remainder(heading - pose.heading, 2 * pi) * fraction;
}

}  // namespace

void Effects::observe(std::span<const cubes::Sighting> entities, float now, const TraceShot& trace,
                      bool catching_up) {
  for (const cubes::Sighting& sighting : entities) {
    const cubes::Entity& entity = sighting.entity;
    const TrackedEntity start{entity, {.heading = in_radians(entity.facing)}, now};
    const auto [entry, is_new] = tracks_.try_emplace(sighting.id, start);
    TrackedEntity& track = entry->second;

    // Enemy packs spawn within view. An enemy that only walks into view also gets this burst, but
    // the fog hides it.
    const bool spawned = is_new && !catching_up && cubes::is_enemy(entity.kind);
    if (spawned || track.entity.warp != entity.warp || track.entity.kind != entity.kind) {
      track = start;
      add_burst(entity, 14, now);
    }
    update_track(track, sighting, now, trace);
  }
  remove_expired(now, catching_up);
}

void Effects::update_track(TrackedEntity& track, const cubes::Sighting& sighting, float now,
                           const TraceShot& trace) {
  const cubes::Entity& entity = sighting.entity;
  cubes::Entity& previous = track.entity;
  Pose& pose = track.pose;
  advance_pose(pose, previous, entity, now - track.last_seen);

  if (counter_advanced(previous.swings, entity.swings, pose.since_swing)) pose.since_swing = 0;
  if (counter_advanced(previous.hurts, entity.hurts, pose.since_hurt)) {
    pose.since_hurt = 0;
    add_burst(entity, 6, now);
  }
  if (previous.health > 0 && entity.health == 0) {
    pose.since_death = 0;
    add_burst(entity, 22, now);
  }
  if (counter_advanced(previous.shots, entity.shots, pose.since_shot)) {
    pose.since_shot = 0;
    // Only players' shots get a tracer. An enemy's projectile is a separate entity.
    // A trace tests every entity, so none is made that `remove_expired` would discard at once.
    const bool has_room =
        tracers_.size() < max_effects || tracers_[tracers_.size() - max_effects].started_at != now;
    if (entity.kind == cubes::Kind::player && has_room) {
      const cubes::Shot shot = trace(sighting);
      const int land = index_of(entity.land);
      tracers_.push_back({land, in_tiles(shot.from), in_tiles(shot.to), colour_of(entity), now});
      bursts_.push_back({land, in_tiles(shot.to), rgb(0xFFF2B0), 4, now});
    }
  }

  previous.at = entity.at;
  previous.health = entity.health;
  track.last_seen = now;
}

void Effects::remove_expired(float now, bool catching_up) {
  std::erase_if(tracks_, [&](const auto& entry) {
    const TrackedEntity& track = entry.second;
    if (track.last_seen == now) return false;
    if (!catching_up && cubes::max_health(track.entity.kind) == 0) add_burst(track.entity, 10, now);
    return true;
  });

  const auto expire = [&](auto& list, float seconds) {
    while (!list.empty() &&
           (list.size() > max_effects || list.front().started_at + seconds < now)) {
      list.pop_front();
    }
  };
  expire(bursts_, burst_seconds);
  expire(tracers_, tracer_seconds);
}

void Effects::add_burst(const cubes::Entity& entity, int particle_count, float now) {
  bursts_.push_back(
      {index_of(entity.land), in_tiles(entity.centre()), colour_of(entity), particle_count, now});
}

void Effects::add_confetti(const cubes::Entity& ball, Colour colour, float now) {
  bursts_.push_back({index_of(ball.land), in_tiles(ball.centre()), colour, 120, now});
}

void Effects::add_dust(int land, glm::vec3 at, float now) {
  bursts_.push_back({land, at + glm::vec3{0, 0.3F, 0}, theme_of(land).soil, 8, now});
}

Pose Effects::pose(cubes::EntityId id) const {
  const auto found = tracks_.find(id);
  return found == tracks_.end() ? Pose{} : found->second.pose;
}

void Effects::add_to(Scene& scene) const {
  for (const Burst& burst : bursts_) {
    if (burst.land != scene.land) continue;

    const float age = scene.seconds - burst.started_at;
    // A replay's clock can have any value, which must not overflow the seed.
    const auto seed =
        static_cast<int>(std::fmod(burst.started_at, 1000.0F) * 1000 + burst.at.x * 100);
    for (int particle = 0; particle < burst.particle_count; ++particle) {
      const auto noise = [&](int salt) { return hash_noise(seed, particle, salt); };
      const glm::vec3 out = direction_of(noise(0) * 2 * pi) * (0.3F + (1 + 2 * noise(1)) * age);
      const float rise = (1.5F + 3 * noise(2)) * age - 6 * age * age;
      scene.add({.centre = burst.at + out + glm::vec3{0, rise, 0},
                 .size = glm::vec3{(0.08F + 0.1F * noise(3)) * (1 - age / burst_seconds)},
                 .heading = noise(4) * pi,
                 .pitch = age * 9,
                 .colour = burst.colour,
                 .glow = 0.6F});
    }
  }

  for (const Tracer& tracer : tracers_) {
    if (tracer.land != scene.land) continue;

    const float left = 1 - (scene.seconds - tracer.started_at) / tracer_seconds;
    const glm::vec3 line = tracer.to - tracer.from;
    Box beam{.centre = tracer.from + line / 2.0F,
             .size = {glm::length(line), 0.05F * left, 0.05F * left},
             .heading = heading_of(line),
             .pitch = std::atan2(line.y, std::hypot(line.x, line.z)),
             .glow = 1};
    scene.add(beam);

    beam.size.y = beam.size.z = 0.16F;
    beam.colour = tracer.colour;
    beam.opacity = 0.6F * left;
    scene.add(beam);
  }
}

}  // namespace client
