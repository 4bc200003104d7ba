// Which entities one client gets, and how badly each needs an update.
#pragma once

#include <span>
#include <vector>

#include "replication/scene.hpp"

namespace tickwire {

class View {
 public:
  struct Member {
    EntityId id{};
    /// Added to the priority at each snapshot that leaves it out, so that nothing starves.
    std::uint16_t weight = 0;
    std::uint16_t priority = 0;
    /// It has been in a snapshot, so leaving out its id would make it blink.
    bool announced = false;
  };

  /// Before each snapshot. The eyes are the client's own players, who are never members.
  void update(Scene& scene, std::span<const EntityId> eyes);

  /// By rising id.
  [[nodiscard]] std::span<Member> members() { return members_; }
  [[nodiscard]] std::span<const Member> members() const { return members_; }

 private:
  [[nodiscard]] bool disturbed(const Scene& scene, std::span<const EntityId> eyes) const;
  void rank(Scene& scene, std::span<const EntityId> eyes);

  std::vector<Member> members_;
  Tick updated_ = 0;
  Tick next_ranking_ = 0;
};

/// Whether `b` is in the same space as `a` and no further than `range` from it.
bool within(Place a, Place b, std::int64_t range);

}  // namespace tickwire
