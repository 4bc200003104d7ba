// Chooses the shared bodies that one client predicts, and remembers them for lag compensation.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "net/replication/replicated_state.hpp"
#include "net/wire/body_set.hpp"

namespace tickwire {

/// A body that any client may be sent on this tick.
struct OfferedBody : KnownBody {
  std::int32_t range = 0;
};

/// It depends on the records' largest size, not their actual one, so that the set is stable.
std::size_t max_bodies_in_snapshot(const detail::GameInfo& game);

class BodySender {
 public:
  struct View {
    std::span<const Viewer> viewers;
    /// The client's interest set. It is sent no other body.
    std::span<const EntityId> visible;
    /// Of congestion control.
    std::size_t budget_bytes = 0;
  };

  /// A client declines while it is too far behind to predict, or if its user has asked for that.
  void set_declined(bool declined) { declined_ = declined; }
  [[nodiscard]] bool declined() const { return declined_; }
  /// True if the client has predicted no body lately.
  [[nodiscard]] bool idle() const { return members_.empty(); }

  /// Fills `set.bodies` with the nearest bodies that fit. `offered` is in order of id. Returns the
  /// set's `packed_bytes`.
  std::size_t choose(const ReplicatedState& state, const std::vector<OfferedBody>& offered,
                     const View& view, BodySet& set);

  /// The server time at which the client drew an entity, while it showed interpolated ones at
  /// `seen`. That is `present` for a predicted body, and in between for one that is blending.
  [[nodiscard]] ViewTime drawn_time(EntityId id, ViewTime seen, ViewTime present,
                                    const detail::GameInfo& game) const;

 private:
  static constexpr Tick never = std::numeric_limits<Tick>::max();

  /// One period for which a body was in the set.
  struct Member {
    EntityId id{};
    Tick entered = 0;
    Tick left = never;
    /// False if the client had no entity to blend from.
    bool blends_in = true;
  };

  [[nodiscard]] bool is_member(EntityId id) const;
  [[nodiscard]] std::vector<const OfferedBody*> nearest(const EntityStore& entities,
                                                        const std::vector<OfferedBody>& offered,
                                                        const View& view, std::size_t limit) const;
  void record_members(const BodySet& set, Tick now, Tick lifetime);

  bool declined_ = false;
  std::vector<Member> members_;
  /// The interest set of the previous `choose`.
  std::vector<EntityId> visible_before_;
};

}  // namespace tickwire
