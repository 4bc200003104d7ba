// Turns changes in the entities' counters into things to see, once each.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>

#include "client/scene/scene.hpp"
#include "world/shared/aim.hpp"

namespace client {

/// How a figure holds itself. Times are in seconds, and long when it has not happened.
struct Pose {
  static constexpr float long_ago = 1000;

  float since_swing = long_ago;
  float since_shot = long_ago;
  float since_hurt = long_ago;
  float since_death = long_ago;
  /// Tiles walked, and how much it is walking now, from 0 to 1.
  float distance_walked = 0;
  float walk_blend = 0;
  /// Follows the entity's facing, a moment behind.
  float heading = 0;
};

class Effects {
 public:
  /// Of tracers, and of bursts. Past it the oldest go.
  static constexpr std::size_t max_effects = 256;

  using TraceShot = std::function<cubes::Shot(const cubes::Sighting& shooter)>;

  /// Call it once a frame with all that is in view.
  void observe(std::span<const cubes::Sighting> entities, float now, const TraceShot& trace);
  void add_dust(int land, glm::vec3 at, float now);

  [[nodiscard]] Pose pose(cubes::EntityId id) const;
  void add_to(Scene& scene) const;

 private:
  struct TrackedEntity {
    /// Its counters are the highest seen, since a rollback may lower a predicted one for a while.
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
  void remove_expired(float now);

  std::map<cubes::EntityId, TrackedEntity> tracks_;
  std::deque<Burst> bursts_;
  std::deque<Tracer> tracers_;
};

}  // namespace client
