// A view's entities as a change to what an earlier snapshot left with the client.
#pragma once

#include <vector>

#include "net/replication/interest_set.hpp"
#include "net/wire/table_delta.hpp"

namespace tickwire {

/// What a snapshot leaves with the client. The words themselves are in the scene's history.
struct SentEntities {
  /// The age of a row that is all zero, since it has been deferred from its arrival on.
  static constexpr std::uint16_t age_never_sent = UINT16_MAX;

  std::vector<EntityId> ids;
  /// How many ticks before the snapshot each row was recorded. Empty if none was deferred.
  std::vector<std::uint16_t> ages;
  std::uint16_t oldest_row_age = 0;
};

struct EntityBudget {
  /// For delta words. The most pressing entity goes even if it is larger.
  std::size_t soft_limit_bytes = 0;
  /// For delta words and the ids of arrivals together.
  std::size_t hard_limit_bytes = 0;
};

/// Call `match_baseline`, `choose` and `write` in that order. Keeps its memory from one view to the
/// next.
class EntityDelta {
 public:
  /// The history must still hold every row of the baseline.
  void match_baseline(const SentEntities& baseline, Tick baseline_age,
                      const std::vector<EntityId>& ids);
  [[nodiscard]] std::size_t removed() const { return removed_.size(); }

  /// Picks the rows to send. The others are deferred, or left out if the client has never had them.
  /// Gives the most that the delta words pack to.
  std::size_t choose(const EntityStore& entities, InterestSet& interest, EntityBudget budget,
                     SentEntities& sent);

  [[nodiscard]] bool changed() const;
  void write(wire::Table::Builder table) const;

 private:
  enum class RowAction : std::uint8_t { omit, defer, send };

  /// In `ages_`, for a row that the baseline lacks.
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
  /// For each row of the view: how old the client's copy is.
  std::vector<std::uint16_t> ages_;
  std::vector<RowAction> actions_;
  /// The rows to send, rising, and each one's words XORed with the client's copy.
  std::vector<std::uint8_t> chosen_;
  std::vector<detail::Word> differences_;
  PackedSizeEstimate packed_{0};
  /// If so, the deferred rows are those whose age `choose` has not made zero.
  bool any_deferred_ = false;
};

}  // namespace tickwire
