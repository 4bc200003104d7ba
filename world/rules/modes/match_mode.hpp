// What the rest of the rules need from a mode that is played in matches.
#pragma once

#include "world/rules/players/profiles.hpp"

namespace cubes {

class MatchMode {
 public:
  MatchMode() = default;
  virtual ~MatchMode() = default;
  MatchMode(const MatchMode&) = delete;
  MatchMode& operator=(const MatchMode&) = delete;

  [[nodiscard]] virtual MatchStatus status() const = 0;

  /// Gives a new player their team and their position.
  virtual void on_join(Profile& profile, Player& player) = 0;
  virtual void on_leave(const Profile& profile) = 0;
  virtual void on_attack(EntityId /*id*/) {}
  virtual void respawn(EntityId id) = 0;
  virtual void clear_scores() = 0;
  virtual void step() = 0;
  /// Removes the mode's entities. The destructor cannot, since the rules outlive the world.
  virtual void end() {}
};

}  // namespace cubes
