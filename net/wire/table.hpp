// A table of fixed-size records, sorted by entity id and stored contiguously.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "net/base/prefetch.hpp"
#include "tickwire/detail/records.hpp"

namespace tickwire {

struct Table {
  /// Words in a record.
  std::size_t width = 0;
  std::vector<EntityId> ids;
  std::vector<detail::Word> words;

  [[nodiscard]] std::size_t size() const { return ids.size(); }
  [[nodiscard]] detail::Words row(std::size_t index) const {
    return {words.data() + index * width, width};
  }
  [[nodiscard]] std::span<detail::Word> row(std::size_t index) {
    return {words.data() + index * width, width};
  }

  /// Resizes the table, reusing its memory. The caller must then fill every row.
  void reshape(std::size_t rows, std::size_t record_words) {
    width = record_words;
    ids.resize(rows);
    words.resize(rows * width);
  }

  void set(std::size_t index, EntityId id, detail::Words record) {
    ids[index] = id;
    for (std::size_t i = 0; i < width; ++i) words[index * width + i] = record[i];
  }

  [[nodiscard]] std::optional<std::size_t> find(EntityId id) const {
    const auto found = std::ranges::lower_bound(ids, id);
    if (found == ids.end() || *found != id) return std::nullopt;
    return found - ids.begin();
  }

  /// Like `find`, but for looking up ids in ascending order. Start `cursor` at 0 and reuse it. On
  /// success it is the row.
  [[nodiscard]] bool seek(EntityId id, std::size_t& cursor) const {
    while (cursor < ids.size() && ids[cursor] < id) ++cursor;
    return cursor < ids.size() && ids[cursor] == id;
  }

  void prefetch_contents() const {
    prefetch_elements(ids);
    prefetch_elements(words);
  }

  friend bool operator==(const Table&, const Table&) = default;
};

/// For each row of a table, whether the snapshot deferred it: listed the entity without updating
/// it. Empty if no row is deferred.
using DeferredFlags = std::vector<std::uint8_t>;

/// The client's tables after it has read a snapshot. A later snapshot can be a delta against them.
struct Baseline {
  Tick tick = 0;
  Table players;
  Table entities;
  Table status;

  /// The entities are left out: they are read in order, which the CPU prefetches by itself.
  void prefetch_contents() const {
    players.prefetch_contents();
    status.prefetch_contents();
  }
};

}  // namespace tickwire
