#include "net/wire/packed_words.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace tickwire {
namespace {

using detail::Word;

static_assert(std::endian::native == std::endian::little);

constexpr std::ptrdiff_t max_run_words = 255;
constexpr unsigned all_bytes = 0xff;

/// How to move a word's nonzero bytes to its low end: first by one byte, then by two, then by four.
struct Compaction {
  /// The bytes that each step moves.
  std::array<Word, 3> moved{};
  std::size_t bytes = 0;
};

// A byte moves down by the number of zero bytes below it, one bit of that number in each step.
constexpr std::array<Compaction, 256> compaction_by_tag = [] {
  std::array<Compaction, 256> table{};
  for (unsigned tag = 0; tag < table.size(); ++tag) {
    for (std::size_t byte = 0; byte < sizeof(Word); ++byte) {
      if ((tag >> byte & 1) == 0) continue;
      const std::size_t distance = byte - table[tag].bytes++;
      std::size_t position = byte;
      for (std::size_t step = 0; step < 3; ++step) {
        if ((distance >> step & 1) == 0) continue;
        table[tag].moved[step] |= Word{0xff} << 8 * position;
        position -= std::size_t{1} << step;
      }
    }
  }
  return table;
}();

unsigned tag_of(Word word) {
  constexpr Word low_bits = 0x7F7F'7F7F'7F7F'7F7F;
  constexpr Word gather_high_bits = 0x0002'0408'1020'4081;
  return ((((word & low_bits) + low_bits) | word) & ~low_bits) * gather_high_bits >> 56;
}

Word compact(Word word, const Compaction& how) {
  const auto step = [&](Word mask, int bits) { word = (word & ~mask) | (word & mask) >> bits; };
  step(how.moved[0], 8);
  step(how.moved[1], 16);
  step(how.moved[2], 32);
  return word;
}

Word expand(Word word, const Compaction& how) {
  const auto step = [&](Word mask, int bits) {
    word = (word & ~(mask >> bits)) | (word << bits & mask);
  };
  step(how.moved[2], 32);
  step(how.moved[1], 16);
  step(how.moved[0], 8);
  return word;
}

// The caller has checked that `count` bytes, from 1 to 8, remain.
Word load_bytes(const std::byte* from, const std::byte* end, std::size_t count) {
  Word word = 0;
  if (end - from >= std::ptrdiff_t{sizeof word}) {
    std::memcpy(&word, from, sizeof word);
  } else {
    std::memcpy(&word, from, count);
  }
  return word & ~Word{} >> 8 * (sizeof word - count);
}

}  // namespace

std::byte* pack_words(detail::Words words, std::byte* out) {
  const Word* const end = words.data() + words.size();
  for (const Word* next = words.data(); next != end;) {
    const unsigned tag = tag_of(*next);
    const Compaction& how = compaction_by_tag[tag];
    const Word compacted = compact(*next++, how);
    *out = static_cast<std::byte>(tag);
    std::memcpy(out + 1, &compacted, sizeof compacted);
    out += 1 + how.bytes;
    if (tag != 0 && tag != all_bytes) continue;

    // Packing a word with a single zero byte would save nothing.
    const Word* const limit = next + std::min(end - next, max_run_words);
    const Word* const run_end = std::find_if(next, limit, [tag](Word word) {
      return tag == 0 ? word != 0 : compaction_by_tag[tag_of(word)].bytes < sizeof word - 1;
    });
    *out++ = static_cast<std::byte>(run_end - next);
    if (tag != 0) out = std::ranges::copy(std::as_bytes(std::span{next, run_end}), out).out;
    next = run_end;
  }
  return out;
}

bool unpack_words(Bytes& packed, std::span<Word> words) {
  const std::byte* in = packed.data();
  const std::byte* const in_end = in + packed.size();
  const auto remain = [&](std::size_t bytes) { return in_end - in >= std::ptrdiff_t(bytes); };

  Word* const end = words.data() + words.size();
  for (Word* next = words.data(); next != end;) {
    if (!remain(1)) return false;
    const auto tag = std::to_integer<unsigned>(*in++);
    const Compaction& how = compaction_by_tag[tag];
    if (!remain(how.bytes)) return false;
    *next++ = tag == 0 ? 0 : expand(load_bytes(in, in_end, how.bytes), how);
    in += how.bytes;
    if (tag != 0 && tag != all_bytes) continue;

    if (!remain(1)) return false;
    const auto run = std::to_integer<std::ptrdiff_t>(*in++);
    if (run > end - next) return false;
    if (tag == 0) {
      std::fill_n(next, run, 0);
    } else {
      if (!remain(run * sizeof(Word))) return false;
      std::memcpy(next, in, run * sizeof(Word));
      in += run * sizeof(Word);
    }
    next += run;
  }
  packed = {in, in_end};
  return true;
}

}  // namespace tickwire
