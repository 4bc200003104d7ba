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
  float stride = 0;
  float pace = 0;
  /// Follows the entity's facing, a moment behind.
  float heading = 0;
};

class Effects {
 public:
  /// Of tracers, and of bursts. Past it the oldest go.
  static constexpr std::size_t limit = 256;

  using TraceShot = std::function<cubes::Shot(const cubes::Sighting& shooter)>;

  /// Call it once a frame with all that is in view.
  void observe(std::span<const cubes::Sighting> entities, float now, const TraceShot& trace);
  void raise_dust(int land, glm::vec3 at, float now);

  [[nodiscard]] Pose pose(cubes::EntityId id) const;
  void add_to(Scene& scene) const;

 private:
  struct Track {
    /// Its counters are the highest seen, since a rollback may lower a predicted one for a while.
    cubes::Entity entity;
    Pose pose;
    float seen = 0;
  };

  struct Burst {
    int land;
    glm::vec3 at;
    Colour colour;
    int pieces;
    float born;
  };

  struct Tracer {
    int land;
    glm::vec3 from;
    glm::vec3 to;
    Colour colour;
    float born;
  };

  void follow(Track& track, const cubes::Sighting& sighting, float now, const TraceShot& trace);
  void burst(const cubes::Entity& entity, int pieces, float now);
  void forget_old(float now);

  std::map<cubes::EntityId, Track> tracks_;
  std::deque<Burst> bursts_;
  std::deque<Tracer> tracers_;
};

}  // namespace client
