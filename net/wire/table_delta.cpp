#include "net/wire/table_delta.hpp"

#include "net/wire/delta_words.hpp"

namespace tickwire {
namespace {

// Fills `out` with the baseline's rows that were not removed, and a zero row for each new id.
void merge_rows(wire::Table::Reader delta, const Table& baseline, Table& out) {
  const auto removed = delta.getRemoved();
  const auto arrived = delta.getArrived();
  std::size_t old_row = 0;
  std::size_t next_removed = 0;
  std::size_t next_arrived = 0;
  const auto skip_removed = [&] {
    while (next_removed < removed.size() && old_row < baseline.size() &&
           baseline.ids[old_row] == EntityId{removed[next_removed]}) {
      ++old_row;
      ++next_removed;
    }
  };

  for (std::size_t row = 0; row < out.size(); ++row) {
    skip_removed();
    const bool old_left = old_row < baseline.size();
    if (next_arrived < arrived.size() &&
        (!old_left || EntityId{arrived[next_arrived]} < baseline.ids[old_row])) {
      out.ids[row] = EntityId{arrived[next_arrived++]};
      std::ranges::fill(out.row(row), 0);
    } else if (old_left) {
      out.set(row, baseline.ids[old_row], baseline.row(old_row));
      ++old_row;
    }
    if (row > 0 && out.ids[row] <= out.ids[row - 1]) throw BadMessage{"ids out of order"};
  }
  skip_removed();
  if (next_removed != removed.size()) throw BadMessage{"the removal of an unknown id"};
}

}  // namespace

void PackedSizeEstimate::add(detail::Words rows) {
  const std::size_t width = width_;
  if (width == 0) return;
  rows_ += rows.size() == width ? 1 : rows.size() / width;

  for (std::size_t column = 0; column < width; ++column) {
    std::size_t bytes = 0;
    std::size_t words = 0;
    for (std::size_t i = column; i < rows.size(); i += width) {
      if (rows[i] == 0) continue;
      bytes += packed_size(rows[i]);
      ++words;
    }
    nonzero_bytes_ += bytes;
    nonzero_words_[column] += words;
  }
}

std::size_t PackedSizeEstimate::columns_in_use() const {
  std::size_t columns = width_;
  while (columns > 0 && nonzero_words_[columns - 1] == 0) --columns;
  return columns;
}

std::size_t PackedSizeEstimate::bytes() const {
  std::size_t zero_runs = 0;
  for (std::size_t column = 0; column < width_; ++column) {
    const std::size_t nonzero = nonzero_words_[column];
    zero_runs += std::min(rows_ - nonzero, nonzero + 1);
  }
  return nonzero_bytes_ + zero_runs * packed_zero_run_bytes;
}

void write_ids(std::span<const EntityId> ids, capnp::List<std::uint16_t>::Builder list) {
  for (std::size_t i = 0; i < ids.size(); ++i) list.set(i, static_cast<std::uint16_t>(ids[i]));
}

void write_table(const TableChange& change, wire::Table::Builder table) {
  const std::size_t width = change.width;
  write_delta_words(
      width == 0 ? 0 : change.differences.size() / width, change.columns_in_use,
      [words = change.differences, width](std::size_t row, std::size_t column) {
        return words[row * width + column];
      },
      [&](std::size_t size) { return table.initWords(size); });

  if (!change.removed.empty()) write_ids(change.removed, table.initRemoved(change.removed.size()));
  if (!change.arrived.empty()) write_ids(change.arrived, table.initArrived(change.arrived.size()));
}

void TableDelta::compare(const Table& baseline, const Table& current) {
  width_ = current.width;
  differences_ = current.words;
  removed_.clear();
  arrived_.clear();

  for (const EntityId id : baseline.ids) {
    if (!current.find(id)) removed_.push_back(id);
  }
  for (std::size_t row = 0; row < current.size(); ++row) {
    if (const std::optional<std::size_t> old_row = baseline.find(current.ids[row])) {
      const detail::Words old = baseline.row(*old_row);
      for (std::size_t i = 0; i < old.size(); ++i) differences_[row * old.size() + i] ^= old[i];
    } else {
      arrived_.push_back(current.ids[row]);
    }
  }
  packed_ = PackedSizeEstimate{width_};
  packed_.add(differences_);
}

std::size_t TableDelta::bytes() const {
  if (!changed()) return 0;
  return packed_table_pointers_bytes + packed_.bytes() + packed_ids_bytes(removed_.size()) +
         packed_ids_bytes(arrived_.size());
}

void TableDelta::write(wire::Table::Builder table) const {
  write_table({removed_, arrived_, differences_, width_, packed_.columns_in_use()}, table);
}

void read_table(wire::Table::Reader delta, const Table& baseline, std::size_t width,
                std::size_t max_rows, Table& out, DeferredFlags& deferred) {
  const std::size_t removed = delta.getRemoved().size();
  if (removed > baseline.size()) throw BadMessage{"the removal of an unknown id"};
  const std::size_t rows = baseline.size() - removed + delta.getArrived().size();
  if (rows > max_rows) throw BadMessage{"too many records"};
  if (removed == 0 && rows == baseline.size()) {
    out = baseline;
    out.width = width;
  } else {
    out.reshape(rows, width);
    merge_rows(delta, baseline, out);
  }

  const auto flags = delta.getDeferred();
  if (flags.size() != 0 && flags.size() != rows)
    throw BadMessage{"the wrong number of deferred flags"};
  deferred.resize(flags.size());
  for (std::size_t row = 0; row < deferred.size(); ++row) deferred[row] = flags[row] ? 1 : 0;

  const DeltaWords words{delta.getWords(), rows - std::ranges::count(deferred, 1)};
  if (deferred.empty()) return words.apply_all(out.words, width);
  for (std::size_t row = 0, sent = 0; row < rows; ++row) {
    if (deferred[row] == 0) words.apply(sent++, out.row(row));
  }
}

}  // namespace tickwire
