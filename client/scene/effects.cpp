#include "client/scene/effects.hpp"

#include <algorithm>

#include "client/scene/camera.hpp"
#include "client/scene/entity_models.hpp"
#include "client/scene/hash_noise.hpp"
#include "client/scene/land_theme.hpp"
#include "client/scene/units.hpp"

namespace client {
namespace {

constexpr float burst_seconds = 0.6F;
constexpr float tracer_seconds = 0.25F;

/// A counter that is still behind after this long lost its counts to an outage, not to a replay.
constexpr float replay_seconds = 1;

/// Whether the counter has gone past `highest`, which then follows it.
bool advanced(std::uint8_t& highest, std::uint8_t counter, float since_advanced) {
  const bool ahead = static_cast<std::int8_t>(counter - highest) > 0;
  if (ahead || since_advanced > replay_seconds) highest = counter;
  return ahead;
}

void move_on(Pose& pose, const cubes::Entity& from, const cubes::Entity& to, float seconds) {
  for (float* since : {&pose.since_swing, &pose.since_shot, &pose.since_hurt, &pose.since_death}) {
    *since += seconds;
  }

  const float step = in_tiles(cubes::distance(from.at, to.at));
  const float share = 1 - std::exp(-18 * seconds);
  pose.stride += step;
  pose.pace += ((step > seconds ? 1.0F : 0.0F) - pose.pace) * share;
  pose.heading += std::remainder(in_radians(to.facing) - pose.heading, 2 * pi) * share;
}

}  // namespace

void Effects::observe(std::span<const cubes::Sighting> entities, float now,
                      const TraceShot& trace) {
  for (const cubes::Sighting& sighting : entities) {
    const cubes::Entity& entity = sighting.entity;
    const Track start{entity, {.heading = in_radians(entity.facing)}, now};
    const auto [entry, fresh] = tracks_.try_emplace(sighting.id, start);
    Track& track = entry->second;

    // Packs are made within sight. Those that walk into view do so beyond the fog.
    const bool spawned = fresh && cubes::is_enemy(entity.kind);
    if (spawned || track.entity.warp != entity.warp || track.entity.kind != entity.kind) {
      track = start;
      burst(entity, 14, now);
    }
    follow(track, sighting, now, trace);
  }
  forget_old(now);
}

void Effects::follow(Track& track, const cubes::Sighting& sighting, float now,
                     const TraceShot& trace) {
  const cubes::Entity& entity = sighting.entity;
  cubes::Entity& known = track.entity;
  Pose& pose = track.pose;
  move_on(pose, known, entity, now - track.seen);

  if (advanced(known.swings, entity.swings, pose.since_swing)) pose.since_swing = 0;
  if (advanced(known.hurts, entity.hurts, pose.since_hurt)) {
    pose.since_hurt = 0;
    burst(entity, 6, now);
  }
  if (known.health > 0 && entity.health == 0) {
    pose.since_death = 0;
    burst(entity, 22, now);
  }
  if (advanced(known.shots, entity.shots, pose.since_shot)) {
    pose.since_shot = 0;
    // What an enemy spits is an entity of its own.
    if (entity.kind == cubes::Kind::player) {
      const cubes::Shot shot = trace(sighting);
      const int land = index_of(entity.land);
      tracers_.push_back({land, in_tiles(shot.from), in_tiles(shot.to), colour_of(entity), now});
      bursts_.push_back({land, in_tiles(shot.to), rgb(0xFFF2B0), 4, now});
    }
  }

  known.at = entity.at;
  known.health = entity.health;
  track.seen = now;
}

void Effects::forget_old(float now) {
  std::erase_if(tracks_, [&](const auto& entry) {
    const Track& track = entry.second;
    if (track.seen == now) return false;
    if (cubes::max_health(track.entity.kind) == 0) burst(track.entity, 10, now);
    return true;
  });

  const auto expire = [&](auto& list, float seconds) {
    while (!list.empty() && (list.size() > limit || list.front().born + seconds < now)) {
      list.pop_front();
    }
  };
  expire(bursts_, burst_seconds);
  expire(tracers_, tracer_seconds);
}

void Effects::burst(const cubes::Entity& entity, int pieces, float now) {
  bursts_.push_back(
      {index_of(entity.land), in_tiles(entity.centre()), colour_of(entity), pieces, now});
}

void Effects::raise_dust(int land, glm::vec3 at, float now) {
  bursts_.push_back({land, at + glm::vec3{0, 0.3F, 0}, look_of(land).soil, 8, now});
}

Pose Effects::pose(cubes::EntityId id) const {
  const auto found = tracks_.find(id);
  return found == tracks_.end() ? Pose{} : found->second.pose;
}

void Effects::add_to(Scene& scene) const {
  for (const Burst& burst : bursts_) {
    if (burst.land != scene.land) continue;

    const float age = scene.seconds - burst.born;
    const auto seed = static_cast<int>(burst.born * 1000 + burst.at.x * 100);
    for (int piece = 0; piece < burst.pieces; ++piece) {
      const auto dice = [&](int salt) { return scatter(seed, piece, salt); };
      const glm::vec3 out = direction_of(dice(0) * 2 * pi) * (0.3F + (1 + 2 * dice(1)) * age);
      const float rise = (1.5F + 3 * dice(2)) * age - 6 * age * age;
      scene.add({.centre = burst.at + out + glm::vec3{0, rise, 0},
                 .size = glm::vec3{(0.08F + 0.1F * dice(3)) * (1 - age / burst_seconds)},
                 .heading = dice(4) * pi,
                 .pitch = age * 9,
                 .colour = burst.colour,
                 .glow = 0.6F});
    }
  }

  for (const Tracer& tracer : tracers_) {
    if (tracer.land != scene.land) continue;

    const float left = 1 - (scene.seconds - tracer.born) / tracer_seconds;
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
