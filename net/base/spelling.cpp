#include "net/base/spelling.hpp"

#include <algorithm>

#include "net/base/user_text.hpp"

namespace tickwire {
namespace {

// An edit adds, removes or replaces a letter, or swaps two neighbours.
bool within_edits(std::string_view a, std::string_view b, int edits) {
  const auto common = std::ranges::mismatch(a, b).in1 - a.begin();
  a.remove_prefix(common);
  b.remove_prefix(common);
  if (a.empty() || b.empty()) return std::ssize(a) + std::ssize(b) <= edits;
  if (edits == 0) return false;

  const auto after = [&](std::size_t from_a, std::size_t from_b) {
    return within_edits(a.substr(from_a), b.substr(from_b), edits - 1);
  };
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return after(1, 0) || after(0, 1) || after(1, 1) || (swapped && after(2, 2));
}

}  // namespace

std::optional<std::string_view> closest_word(std::string_view typed,
                                             std::span<const std::string_view> known) {
  const std::string lower = ascii_lowercase(typed);
  for (int edits = 0; edits <= (lower.size() > 6 ? 2 : 1); ++edits) {
    for (const std::string_view word : known) {
      if (within_edits(lower, word, edits)) return word;
    }
  }
  return std::nullopt;
}

}  // namespace tickwire
