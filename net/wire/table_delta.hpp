// Delta compression: encodes and decodes a table as the difference from a baseline table.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "net/base/limits.hpp"
#include "net/wire/table.hpp"
#include "session.capnp.h"

namespace tickwire {

/// An upper bound on the packed size of a table's delta words. Rows may be added in any order.
class PackedSizeEstimate {
 public:
  explicit PackedSizeEstimate(std::size_t width) : width_{width} {}

  /// Adds one row, or several contiguous rows.
  void add(detail::Words rows);
  [[nodiscard]] std::size_t bytes() const;
  /// A lower bound on the number of rows that are not all zero.
  [[nodiscard]] std::size_t changed_rows() const { return std::ranges::max(nonzero_words_); }
  /// The number of columns, without the trailing ones that are all zero.
  [[nodiscard]] std::size_t columns_in_use() const;

 private:
  std::size_t width_;
  std::size_t rows_ = 0;
  std::size_t nonzero_bytes_ = 0;
  std::array<std::uint16_t, std::max({max_entity_words, max_player_words, max_status_words})>
      nonzero_words_{};
};

/// Upper bounds on the packed size of a table's other parts.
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
  /// The rows to send, contiguous, each XORed with the baseline's row.
  detail::Words differences;
  std::size_t width = 0;
  std::size_t columns_in_use = 0;
};

void write_ids(std::span<const EntityId> ids, capnp::List<std::uint16_t>::Builder list);
void write_table(const TableChange& change, wire::Table::Builder table);

/// The delta of a client's own players or status, whose rows are never deferred. Reuses its memory
/// from one table to the next.
class TableDelta {
 public:
  void compare(const Table& baseline, const Table& current);

  [[nodiscard]] bool changed() const {
    return packed_.columns_in_use() > 0 || !removed_.empty() || !arrived_.empty();
  }
  /// An upper bound on the packed size.
  [[nodiscard]] std::size_t bytes() const;

  void write(wire::Table::Builder table) const;

 private:
  std::size_t width_ = 0;
  PackedSizeEstimate packed_{0};
  std::vector<detail::Word> differences_;
  std::vector<EntityId> removed_;
  std::vector<EntityId> arrived_;
};

/// Applies a delta to its baseline. Throws BadMessage if the delta is inconsistent with the
/// baseline, or the result has more than `max_rows`.
void read_table(wire::Table::Reader delta, const Table& baseline, std::size_t width,
                std::size_t max_rows, Table& out, DeferredFlags& deferred);

}  // namespace tickwire
