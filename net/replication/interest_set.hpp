// Which entities one client gets, and how badly each needs an update.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "net/replication/replicated_state.hpp"

namespace tickwire {

class InterestSet {
 public:
  /// A list for each field, in the order of the ids, so that a crowd is dealt with many at a time.
  struct Members {
    /// Added to the priority at each snapshot, so that nothing starves.
    std::vector<std::uint16_t> weights;
    std::vector<std::uint16_t> priorities;
    /// It has been in a snapshot, so leaving out its id would make it blink.
    std::vector<std::uint8_t> ever_sent;

    void resize(std::size_t size);
  };

  /// Before each snapshot. The eyes are the client's own players, who are never members.
  void update(ReplicatedState& state, std::span<const EntityId> viewers);

  /// Rising.
  [[nodiscard]] const std::vector<EntityId>& ids() const { return ids_; }

  /// Not const, since what `record_all_sent` put off is done here.
  [[nodiscard]] const Members& members();

  /// The rows that this snapshot should carry, rising. That is all of them, unless so many are on
  /// the move that the far ones take turns.
  void list_due_rows(std::vector<std::uint8_t>& rows);
  /// How many of the rows that were due had changed.
  void record_changed(std::size_t changed, std::size_t due);

  /// One of these follows each snapshot.
  void record_sent(std::span<const std::uint8_t> rows);
  void record_all_sent() { all_sent_ = true; }

 private:
  [[nodiscard]] bool needs_ranking(const ReplicatedState& state,
                                   std::span<const EntityId> viewers) const;
  void rank(ReplicatedState& state, std::span<const EntityId> viewers);
  void remove_absent(const EntityStore& entities);
  void apply_all_sent();

  std::vector<EntityId> ids_;
  Members members_;
  /// Noted here alone, so that the usual snapshot need not touch each member.
  bool all_sent_ = false;
  /// The priority at which a member is due, and which a turn uses up. 1 in an uncrowded view.
  int send_threshold_ = 1;
  bool throttled_ = false;
  /// Squared. A full view has no need to look much further than its furthest member.
  std::optional<std::int64_t> full_view_squared_radius_;
  Tick last_update_ = 0;
  Tick next_ranking_ = 0;
};

/// Whether `b` is in the same space as `a` and no further than `range` from it.
bool within_range(Place a, Place b, std::int64_t range);

}  // namespace tickwire
