// Picks the entities for a snapshot that cannot hold them all.
#pragma once

#include <span>

#include "replication/table_delta.hpp"
#include "replication/view.hpp"

namespace tickwire {

struct EntityRoom {
  /// For delta words. The most pressing entity goes even if it is larger.
  std::size_t budget_bytes = 0;
  /// For delta words and the ids of arrivals together.
  std::size_t total_bytes = 0;
};

/// `entities` has a row for each member, and `delta` compares it with the baseline. Rows that do
/// not fit go back to the baseline's words and are flagged, or are taken out if the client has
/// never had them. Gives the most that the delta words pack to.
std::size_t select_entities(std::span<View::Member> members, const TableDelta& delta,
                            EntityRoom room, Table& entities, Deferred& deferred);

}  // namespace tickwire
