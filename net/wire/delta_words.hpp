// Writes and reads XOR deltas of records column by column: word 0 of every record, then word 1, and
// so on. Unchanged fields then form runs of zeros, which Cap'n Proto's packing removes.
#pragma once

#include <capnp/list.h>

#include <algorithm>

#include "tickwire/detail/records.hpp"

namespace tickwire {

/// `word(row, column)` returns each word. `init(size)` allocates the list, and is not called if
/// every word is zero. Trailing columns of zeros are left out.
template <typename WordAt, typename Init>
void write_delta_words(std::size_t rows, std::size_t columns, WordAt word, Init init) {
  const auto all_zero = [&](std::size_t column) {
    for (std::size_t row = 0; row < rows; ++row) {
      if (word(row, column) != 0) return false;
    }
    return true;
  };
  while (columns > 0 && all_zero(columns - 1)) --columns;
  if (columns == 0) return;

  auto list = init(rows * columns);
  for (std::size_t column = 0; column < columns; ++column) {
    for (std::size_t row = 0; row < rows; ++row) list.set(column * rows + row, word(row, column));
  }
}

class DeltaWords {
 public:
  DeltaWords(capnp::List<std::uint64_t>::Reader list, std::size_t rows)
      : list_{list}, rows_{rows}, columns_{rows == 0 ? 0 : list.size() / rows} {
    if (rows_ * columns_ != list.size()) throw BadMessage{"a list of records of unequal length"};
  }

  /// XORs one row into a record.
  void apply(std::size_t row, std::span<detail::Word> record) const {
    for (std::size_t column = 0; column < std::min(columns_, record.size()); ++column) {
      record[column] ^= list_[column * rows_ + row];
    }
  }

  /// XORs every row into `records`, which holds the records contiguously.
  void apply_all(std::span<detail::Word> records, std::size_t width) const {
    // Local copies, so that the compiler knows that writing a record cannot change them.
    const auto list = list_;
    const std::size_t rows = rows_;
    const std::size_t columns = columns_;
    for (std::size_t column = 0; column < std::min(columns, width); ++column) {
      for (std::size_t row = 0; row < rows; ++row) {
        records[row * width + column] ^= list[column * rows + row];
      }
    }
  }

 private:
  capnp::List<std::uint64_t>::Reader list_;
  std::size_t rows_;
  std::size_t columns_;
};

/// An upper bound on the packed bytes of a nonzero word: one tag byte, the word's nonzero bytes,
/// and a count byte if all eight are nonzero.
constexpr std::size_t packed_size(detail::Word word) {
  constexpr detail::Word low_bits = 0x7F7F'7F7F'7F7F'7F7F;
  constexpr detail::Word ones = 0x0101'0101'0101'0101;
  const detail::Word nonzero = ((((word & low_bits) + low_bits) | word) >> 7) & ones;
  const std::size_t bytes = nonzero * ones >> 56;
  return 1 + bytes + bytes / 8;
}

/// The packed size of a run of zero words, and the largest packed size of any one word.
inline constexpr std::size_t packed_zero_run_bytes = 2;
inline constexpr std::size_t max_packed_word_bytes = 10;

}  // namespace tickwire
