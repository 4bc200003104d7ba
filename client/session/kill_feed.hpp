// The latest kills of a match, found by comparing one roster with the next.
#pragma once

#include <deque>

#include "world/shared/roster.hpp"

namespace client {

class KillFeed {
 public:
  static constexpr std::size_t max_kills = 4;

  struct Kill {
    /// The same as the victim if nobody made the kill, or if the killer has left.
    cubes::Roster::Entry killer;
    cubes::Roster::Entry victim;
    float seen_at = 0;
  };

  void observe(const cubes::Roster& before, const cubes::Roster& after, float now) {
    for (const cubes::Roster::Entry& victim : after.ranking()) {
      const cubes::Roster::Entry* earlier = before.find(victim.score.id);
      if (earlier == nullptr || victim.score.deaths <= earlier->score.deaths) continue;
      // A player who rejoins after a crash gets their earlier deaths back with their name.
      if (victim.name != earlier->name) continue;

      const cubes::Roster::Entry* killer = after.find(victim.score.killed_by);
      kills_.push_back({killer != nullptr ? *killer : victim, victim, now});
      if (kills_.size() > max_kills) kills_.pop_front();
    }
  }

  /// Oldest first.
  [[nodiscard]] const std::deque<Kill>& kills() const { return kills_; }

 private:
  std::deque<Kill> kills_;
};

}  // namespace client
