#include "replication/entity_selection.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace tickwire {
namespace {

enum class Fate : std::uint8_t { left_out, deferred, sent };

}  // namespace

std::size_t select_entities(std::span<View::Member> members, const TableDelta& delta,
                            EntityRoom room, Table& entities, Deferred& deferred) {
  std::array<Fate, max_entities_in_view> fates{};
  std::array<std::uint32_t, max_entities_in_view> ranks{};
  std::size_t arrivals = 0;

  for (std::size_t row = 0; row < members.size(); ++row) {
    View::Member& member = members[row];
    member.priority = std::min<int>(member.priority + member.weight, UINT16_MAX);
    ranks[row] = member.priority << 8 | row;

    if (!delta.is_arrival(row)) {
      fates[row] = Fate::deferred;
    } else if (member.announced && packed_ids(arrivals + 1) <= room.total_bytes * 3 / 4) {
      fates[row] = Fate::deferred;
      ++arrivals;
    }
  }
  const std::span by_priority = std::span{ranks}.first(members.size());
  std::ranges::sort(by_priority, std::greater{});

  PackedColumns columns{entities.width};
  for (const std::uint32_t rank : by_priority) {
    const std::size_t row = rank & 0xFF;
    PackedColumns with_row = columns;
    with_row.add(delta.difference(row));
    const std::size_t bytes = with_row.bytes();
    const std::size_t with_arrival = arrivals + (fates[row] == Fate::left_out ? 1 : 0);

    if (bytes > room.budget_bytes && rank != by_priority.front()) continue;
    if (bytes + packed_ids(with_arrival) > room.total_bytes) continue;
    columns = with_row;
    arrivals = with_arrival;
    fates[row] = Fate::sent;
    members[row].priority = 0;
    members[row].announced = true;
  }

  deferred.clear();
  for (std::size_t row = 0; row < members.size(); ++row) {
    if (fates[row] == Fate::left_out) continue;
    const std::size_t kept = deferred.size();
    entities.set(kept, entities.ids[row], entities.row(row));
    deferred.push_back(fates[row] == Fate::deferred ? 1 : 0);
    if (fates[row] == Fate::deferred) {
      std::ranges::transform(entities.row(kept), delta.difference(row), entities.row(kept).begin(),
                             std::bit_xor{});
    }
  }
  entities.reshape(deferred.size(), entities.width);
  if (std::ranges::count(deferred, 1) == 0) deferred.clear();
  return columns.bytes();
}

}  // namespace tickwire
