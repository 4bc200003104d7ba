// Keeps each player's Detail current, for spectators and replays.
#pragma once

#include <map>

#include "world/rules/context.hpp"

namespace cubes {

class PlayerDetails {
 public:
  explicit PlayerDetails(GameContext& context) : context_{context} {}

  void on_join() { has_newcomer_ = true; }
  void on_leave(EntityId id) { written_.erase(id); }
  void step();

 private:
  struct Written {
    Detail detail;
    Tick at = 0;
  };

  [[nodiscard]] bool is_current(const Written& written, const Profile& profile) const;

  GameContext& context_;
  std::map<EntityId, Written> written_;
  bool has_newcomer_ = false;
};

}  // namespace cubes
