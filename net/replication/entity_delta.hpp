// Delta-compresses the entities of one snapshot against the client's baseline. If they do not all
// fit, chooses by priority which entities to send and which to defer.
#pragma once

#include <vector>

#include "net/replication/interest_set.hpp"
#include "net/wire/table_delta.hpp"

namespace tickwire {

/// Which version of each entity the client has after a snapshot. The records themselves are in
/// EntityStore's history.
struct SentEntities {
  /// The age of a row that has been deferred ever since it was added, so the client's copy is zero.
  static constexpr std::uint16_t age_never_sent = UINT16_MAX;

  std::vector<EntityId> ids;
  /// How many ticks before the snapshot each row was recorded. Empty if none was deferred.
  std::vector<std::uint16_t> ages;
  std::uint16_t oldest_row_age = 0;
};

struct EntityBudget {
  /// Limits the delta words. The entity with the highest priority may exceed it.
  std::size_t soft_limit_bytes = 0;
  /// Limits the delta words and the ids of new entities together.
  std::size_t hard_limit_bytes = 0;
};

/// Call `match_baseline`, `choose` and `write` in that order. Reuses its memory between snapshots.
class EntityDelta {
 public:
  /// Finds the added and removed ids. EntityStore's history must still hold each row of `baseline`.
  void match_baseline(const SentEntities& baseline, Tick baseline_age,
                      const std::vector<EntityId>& ids);
  [[nodiscard]] std::size_t removed() const { return removed_.size(); }

  /// Picks the rows to send. The others are deferred, or omitted if the client has never had them.
  /// Returns an upper bound on the packed size of the delta words.
  std::size_t choose(const EntityStore& entities, InterestSet& interest, EntityBudget budget,
                     SentEntities& sent);

  [[nodiscard]] bool changed() const;
  void write(wire::Table::Builder table) const;

 private:
  enum class RowAction : std::uint8_t { omit, defer, send };

  static constexpr std::uint16_t age_not_in_baseline = SentEntities::age_never_sent - 1;

  void xor_with_baseline(const EntityStore& entities, const std::vector<EntityId>& ids);
  std::size_t defer_all(const InterestSet::Members& members, EntityBudget budget);
  void choose_by_priority(const InterestSet::Members& members, EntityBudget budget,
                          std::size_t arrivals);
  void drop_omitted(std::vector<EntityId>& ids);
  void record_ages(SentEntities& sent);

  std::size_t width_ = 0;
  std::vector<EntityId> removed_;
  std::vector<EntityId> arrived_;
  /// For each row of the interest set, the age in ticks of the client's copy.
  std::vector<std::uint16_t> ages_;
  std::vector<RowAction> actions_;
  /// The rows to send, in ascending order, and their words XORed with the client's copies.
  std::vector<std::uint8_t> chosen_;
  std::vector<detail::Word> differences_;
  PackedSizeEstimate packed_{0};
  /// If true, the deferred rows are those with a nonzero age after `choose`.
  bool any_deferred_ = false;
};

}  // namespace tickwire
