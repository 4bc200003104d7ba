#include "world/shared/unicode/tables.hpp"

#include <algorithm>
#include <iterator>
#include <span>

namespace cubes::unicode {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

struct Confusable {
  char32_t code;
  const char32_t* prototype;
};

#include "world/shared/unicode/tables.inc"

bool contains(std::span<const Range> ranges, char32_t code) {
  // Most text is below the end of the first range.
  if (code <= ranges.front().last) return code >= ranges.front().first;
  const auto range = std::ranges::lower_bound(ranges, code, {}, &Range::last);
  return range != ranges.end() && range->first <= code;
}

}  // namespace

bool is_assigned(char32_t code) {
  return contains(assigned_ranges, code);
}

bool is_mark(char32_t code) {
  return contains(mark_ranges, code);
}

std::u32string_view prototype(char32_t code) {
  const auto* found = std::ranges::lower_bound(confusables, code, {}, &Confusable::code);
  return found != std::end(confusables) && found->code == code ? found->prototype : U"";
}

}  // namespace cubes::unicode
