// Interest management for one client: which entities it receives (the members), and a priority
// accumulator that decides which of them are due for an update.
#pragma once

#include <array>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "net/replication/replicated_state.hpp"

namespace tickwire {

class InterestSet {
 public:
  /// Parallel arrays in the order of `ids()`, so that loops over the members can be vectorised.
  struct Members {
    /// Higher for nearer entities. Each snapshot adds the weight to the priority, so none starves.
    std::vector<std::uint16_t> weights;
    std::vector<std::uint16_t> priorities;
    /// Whether a snapshot has included the entity. If so, omitting its id would make it flicker.
    std::vector<std::uint8_t> ever_sent;
    /// Bit n is set if the snapshot n before the newest carried the entity.
    std::vector<std::uint32_t> sent_bits;

    void resize(std::size_t size);
  };

  /// An entity that the client was sent, and that a ranking has since dropped.
  struct FormerMember {
    EntityId id{};
    Tick last_sent = 0;
    /// The first snapshot without it.
    Tick dropped = 0;
  };

  /// Call before each snapshot. The viewers' own players are never members.
  void update(ReplicatedState& state, std::span<const Viewer> viewers);
  /// Makes the next `update` search afresh, as it must after a viewer has jumped.
  void rank_again() { next_ranking_ = 0; }

  /// In ascending order.
  [[nodiscard]] const std::vector<EntityId>& ids() const { return ids_; }

  /// Those of the last second, oldest first, but no more than a view holds. A client draws the
  /// past, so it may still show them. An id may repeat, or be a member again.
  [[nodiscard]] const std::vector<FormerMember>& former_members() const { return former_; }

  /// Not const, because it does the work that `record_all_sent` postponed.
  [[nodiscard]] const Members& members();

  /// Lists the rows that this snapshot should carry, in ascending order. That is every row, unless
  /// so many entities are changing that distant ones must be updated less often.
  void list_due_rows(std::vector<std::uint8_t>& rows);
  /// Reports how many of the due rows had changed, which decides whether to throttle next time.
  void record_changed(std::size_t changed, std::size_t due);

  /// Call one of these two after each snapshot, to update the priorities.
  void record_sent(std::span<const std::uint8_t> rows);
  void record_all_sent() { all_sent_ = std::min(all_sent_ + 1, remembered_snapshots); }

  /// Whether there are so many members that distant ones may be updated less often.
  [[nodiscard]] bool crowded() const { return send_threshold_ > 1; }
  /// Calls `visit(tick)` for each recent snapshot that carried the member, newest first.
  template <typename Visit>
  void for_each_send(std::size_t row, Visit visit) const {
    for (auto bits = with_all_sent(members_.sent_bits[row]); bits != 0; bits &= bits - 1) {
      visit(newest_tick_in(bits));
    }
  }

  void prefetch_members() const;

 private:
  static constexpr int remembered_snapshots = 32;

  [[nodiscard]] std::uint32_t with_all_sent(std::uint32_t sent_bits) const {
    return static_cast<std::uint32_t>(((std::uint64_t{sent_bits} + 1) << all_sent_) - 1);
  }
  [[nodiscard]] Tick newest_tick_in(std::uint32_t sent_bits) const {
    return update_ticks_[(updates_ - 1 - std::countr_zero(sent_bits)) % update_ticks_.size()];
  }
  [[nodiscard]] bool needs_ranking(const ReplicatedState& state,
                                   std::span<const Viewer> viewers) const;
  void rank(ReplicatedState& state, std::span<const Viewer> viewers);
  void remove_absent(const EntityStore& entities);
  void apply_all_sent();

  std::vector<EntityId> ids_;
  Members members_;
  std::vector<FormerMember> former_;
  /// How many snapshots in a row have sent everything. Those need not touch each member.
  int all_sent_ = 0;
  /// A member is due at this priority, and sending it subtracts this much. 1 if there is no crowd.
  int send_threshold_ = 1;
  /// Whether more than `max_rows_due` members seem to be changing, so the threshold applies.
  bool throttled_ = false;
  /// The squared distance of the furthest member, if the set is full. The next search need not look
  /// much further.
  std::optional<std::int64_t> full_view_squared_radius_;
  Tick last_update_ = 0;
  Tick next_ranking_ = 0;
  std::size_t updates_ = 0;
  /// A ring buffer, indexed by the count of updates.
  std::array<Tick, remembered_snapshots> update_ticks_{};
};

/// Whether `b` is in the same space as `a` and no further than `range` from it.
bool within_range(Place a, Place b, std::int64_t range);

}  // namespace tickwire
