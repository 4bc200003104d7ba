// A table as a change to an earlier one.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "net/base/limits.hpp"
#include "net/wire/table.hpp"
#include "session.capnp.h"

namespace tickwire {

/// An upper bound on what a table's delta words pack to, as rows are added in any order.
class PackedSizeEstimate {
 public:
  explicit PackedSizeEstimate(std::size_t width) : width_{width} {}

  /// One row, or several end to end.
  void add(detail::Words rows);
  [[nodiscard]] std::size_t bytes() const;
  /// At least so many rows are not all zero.
  [[nodiscard]] std::size_t changed_rows() const { return std::ranges::max(nonzero_words_); }
  /// Up to the last one that is not all zero.
  [[nodiscard]] std::size_t columns_in_use() const;

 private:
  std::size_t width_;
  std::size_t rows_ = 0;
  std::size_t nonzero_bytes_ = 0;
  std::array<std::uint16_t, std::max({max_entity_words, max_player_words, max_status_words})>
      nonzero_words_{};
};

/// Upper bounds on what the other parts of a table pack to.
inline constexpr std::size_t packed_table_pointers_bytes = 28;
constexpr std::size_t packed_ids_bytes(std::size_t count) {
  return count == 0 ? 0 : count * 5 / 2 + 3;
}
constexpr std::size_t packed_flags_bytes(std::size_t count) {
  return (count + 63) / 64 * 10;
}

struct TableChange {
  std::span<const EntityId> removed;
  std::span<const EntityId> arrived;
  /// The rows that are sent, end to end, each XORed with the baseline's.
  detail::Words differences;
  std::size_t width = 0;
  std::size_t columns_in_use = 0;
};

void write_table(const TableChange& change, wire::Table::Builder table);

/// For a client's own few records, which are never deferred. Keeps its memory from one table to
/// the next.
class TableDelta {
 public:
  void compare(const Table& baseline, const Table& current);

  [[nodiscard]] bool changed() const {
    return packed_.columns_in_use() > 0 || !removed_.empty() || !arrived_.empty();
  }
  /// An upper bound.
  [[nodiscard]] std::size_t bytes() const;

  void write(wire::Table::Builder table) const;

 private:
  std::size_t width_ = 0;
  PackedSizeEstimate packed_{0};
  std::vector<detail::Word> differences_;
  std::vector<EntityId> removed_;
  std::vector<EntityId> arrived_;
};

/// Throws BadMessage if the delta does not fit the baseline, or gives more than `max_rows`.
void read_table(wire::Table::Reader delta, const Table& baseline, std::size_t width,
                std::size_t max_rows, Table& out, DeferredFlags& deferred);

}  // namespace tickwire
