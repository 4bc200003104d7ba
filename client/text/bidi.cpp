#include "client/text/bidi.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <numeric>

#include "client/text/characters.hpp"

namespace client {
namespace {

enum class BidiClass {
  left,
  right,
  arabic_letter,
  number,
  arabic_number,
  number_sign,
  number_unit,
  number_separator,
  mark,
  neutral,
};

BidiClass bidi_class_of(char32_t code) {
  switch (utf8proc_get_property(static_cast<utf8proc_int32_t>(code))->bidi_class) {
    case UTF8PROC_BIDI_CLASS_L:
      return BidiClass::left;
    case UTF8PROC_BIDI_CLASS_R:
      return BidiClass::right;
    case UTF8PROC_BIDI_CLASS_AL:
      return BidiClass::arabic_letter;
    case UTF8PROC_BIDI_CLASS_EN:
      return BidiClass::number;
    case UTF8PROC_BIDI_CLASS_AN:
      return BidiClass::arabic_number;
    case UTF8PROC_BIDI_CLASS_ES:
      return BidiClass::number_sign;
    case UTF8PROC_BIDI_CLASS_ET:
      return BidiClass::number_unit;
    case UTF8PROC_BIDI_CLASS_CS:
      return BidiClass::number_separator;
    case UTF8PROC_BIDI_CLASS_NSM:
    case UTF8PROC_BIDI_CLASS_BN:
      return BidiClass::mark;
    default:
      return BidiClass::neutral;
  }
}

bool is_strong(BidiClass kind) {
  return kind <= BidiClass::arabic_letter;
}

// Rules W1 to W3: a mark follows its letter, and digits after Arabic are Arabic numbers.
void resolve_marks_and_arabic(std::vector<BidiClass>& classes, BidiClass base) {
  using enum BidiClass;
  BidiClass previous = base;
  BidiClass last_strong = base;
  for (BidiClass& kind : classes) {
    if (kind == mark) kind = previous;
    previous = kind;
    if (is_strong(kind)) last_strong = kind;
    if (kind == number && last_strong == arabic_letter) kind = arabic_number;
    if (kind == arabic_letter) kind = right;
  }
}

// Rules W4 to W7: "3.5", "1-2" and "50%" are each one number.
void resolve_numbers(std::vector<BidiClass>& classes, BidiClass base) {
  using enum BidiClass;
  for (std::size_t i = 1; i + 1 < classes.size(); ++i) {
    const BidiClass around = classes[i - 1] == classes[i + 1] ? classes[i - 1] : neutral;
    const bool separates =
        classes[i] == number_separator && (around == number || around == arabic_number);
    if (separates || (classes[i] == number_sign && around == number)) classes[i] = around;
  }

  const auto attach_units = [](auto first, const auto& last) {
    for (bool after_number = false; first != last; ++first) {
      if (after_number && *first == number_unit) *first = number;
      after_number = *first == number;
    }
  };
  attach_units(classes.begin(), classes.end());
  attach_units(classes.rbegin(), classes.rend());

  BidiClass last_strong = base;
  for (BidiClass& kind : classes) {
    if (is_strong(kind)) last_strong = kind;
    if (kind == number && last_strong == left) kind = left;
    if (kind > arabic_number) kind = neutral;
  }
}

// Rules N1 and N2: spaces and punctuation go the way of the text on both sides, if that agrees.
void resolve_neutrals(std::vector<BidiClass>& classes, BidiClass base) {
  using enum BidiClass;
  const auto direction = [](BidiClass kind) { return kind == left ? left : right; };
  for (auto first = classes.begin(); first != classes.end(); ++first) {
    if (*first != neutral) continue;
    const auto last = std::find_if(first, classes.end(), [](auto kind) { return kind != neutral; });
    const BidiClass before = first == classes.begin() ? base : direction(first[-1]);
    const BidiClass after = last == classes.end() ? base : direction(*last);
    std::fill(first, last, before == after ? before : base);
  }
}

}  // namespace

std::vector<int> bidi_levels(std::u32string_view paragraph) {
  using enum BidiClass;
  std::vector<BidiClass> classes(paragraph.size());
  std::ranges::transform(paragraph, classes.begin(), bidi_class_of);
  const bool is_right_to_left = !classes.empty() && is_strong(classes.front()) &&
                                std::ranges::find(classes, left) == classes.end();
  const BidiClass base = is_right_to_left ? right : left;

  resolve_marks_and_arabic(classes, base);
  resolve_numbers(classes, base);
  resolve_neutrals(classes, base);

  std::vector<int> levels(classes.size());
  std::ranges::transform(classes, levels.begin(), [&](BidiClass kind) {
    if (kind == right) return 1;
    return kind == left ? 0 : 2;
  });
  return levels;
}

std::vector<std::size_t> visual_order(std::span<const int> levels) {
  std::vector<std::size_t> order(levels.size());
  std::iota(order.begin(), order.end(), 0);
  for (const int level : {2, 1}) {
    const auto reaches = [&](std::size_t index) { return levels[index] >= level; };
    for (auto last = order.begin(); last != order.end();) {
      const auto first = std::find_if(last, order.end(), reaches);
      last = std::find_if_not(first, order.end(), reaches);
      std::reverse(first, last);
    }
  }
  return order;
}

bool has_right_to_left(std::string_view text) {
  return std::ranges::any_of(to_utf32(text), [](char32_t code) {
    const BidiClass kind = bidi_class_of(code);
    return kind == BidiClass::right || kind == BidiClass::arabic_letter;
  });
}

}  // namespace client
