// Turns changes in the entities' event counters (swings, shots, hurts) into animations and
// particles, and plays each event once.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>

#include "client/scene/scene.hpp"
#include "world/shared/aim.hpp"

namespace client {

/// An entity's animation state. Times are in seconds, and start at `long_ago`.
struct Pose {
  static constexpr float long_ago = 1000;

  float since_swing = long_ago;
  float since_shot = long_ago;
  float since_hurt = long_ago;
  float since_death = long_ago;
  /// `distance_walked` is in tiles. `walk_blend` goes from 0 (standing) to 1 (walking).
  float distance_walked = 0;
  float walk_blend = 0;
  /// The entity's facing, smoothed.
  float heading = 0;
};

class Effects {
 public:
  /// The limit for tracers and for bursts, separately. Beyond it, the oldest are dropped.
  static constexpr std::size_t max_effects = 256;

  using TraceShot = std::function<cubes::Shot(const cubes::Sighting& shooter)>;

  /// Call once per frame with every entity in view. While `catching_up` with a jump of the camera
  /// or of time, an entity that comes or goes gets no effect.
  void observe(std::span<const cubes::Sighting> entities, float now, const TraceShot& trace,
               bool catching_up = false);
  void add_dust(int land, glm::vec3 at, float now);
  void add_confetti(const cubes::Entity& ball, Colour colour, float now);

  [[nodiscard]] Pose pose(cubes::EntityId id) const;
  void add_to(Scene& scene) const;

 private:
  struct TrackedEntity {
    /// Holds the highest value seen of each counter, because a rollback can briefly lower a
    /// predicted counter.
    cubes::Entity entity;
    Pose pose;
    float last_seen = 0;
  };

  struct Burst {
    int land;
    glm::vec3 at;
    Colour colour;
    int particle_count;
    float started_at;
  };

  struct Tracer {
    int land;
    glm::vec3 from;
    glm::vec3 to;
    Colour colour;
    float started_at;
  };

  void update_track(TrackedEntity& track, const cubes::Sighting& sighting, float now,
                    const TraceShot& trace);
  void add_burst(const cubes::Entity& entity, int particle_count, float now);
  void remove_expired(float now, bool catching_up);

  std::map<cubes::EntityId, TrackedEntity> tracks_;
  std::deque<Burst> bursts_;
  std::deque<Tracer> tracers_;
};

}  // namespace client
