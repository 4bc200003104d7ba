// The behaviour `play`, in coop mode.
#pragma once

#include <optional>
#include <span>

#include "net/base/random.hpp"
#include "world/bots/steering.hpp"
#include "world/bots/tactic.hpp"

namespace bots {

/// Fights its way to the goal, collects pickups, and waits for the other players. It reads its view
/// only ten times a second, which is cheap and close to a person's reaction time.
class MissionTactic final : public Tactic {
 public:
  explicit MissionTactic(std::uint64_t seed);

  cubes::Input next(const View& view, const cubes::Player& self) override;

 private:
  using Sightings = std::span<const cubes::Sighting>;

  struct Course {
    cubes::Angle heading = 0;
    bool run = false;
  };

  [[nodiscard]] std::optional<Course> choose_course(const View& view, const cubes::Player& self,
                                                    Sightings entities);
  [[nodiscard]] std::optional<Course> evade(const cubes::Player& self, Sightings entities) const;
  [[nodiscard]] bool waits_for_others(const cubes::Player& self, Sightings entities,
                                      cubes::Point target);
  void edit_ground(const cubes::Player& self, cubes::Input& input);

  tickwire::Random random_;
  Steering steering_;
  /// The bot stands this far from the goal, so that bots do not hide each other.
  cubes::Point goal_offset_;
  int side_;
  std::optional<Course> course_;
  int ticks_to_decision_ = 0;
  int decisions_waited_ = 0;
  int ticks_blocked_ = 0;
};

}  // namespace bots
