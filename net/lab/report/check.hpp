// Parses an expectation's check, and evaluates it against a report's figures.
#pragma once

#include <span>
#include <string>

#include "tickwire/report.hpp"
#include "tickwire/scenario.hpp"

namespace tickwire::lab {

/// KEY OP BOUND, where BOUND is a number, true, false, another key or NUMBER * KEY.
class Check {
 public:
  /// `known` has every key that a report can have. Throws UsageError.
  Check(const Phrase& phrase, std::span<const Figure> known);

  /// The check fails if a key is absent or has no value. The verdict's `check` is left empty.
  [[nodiscard]] Verdict evaluate(std::span<const Figure> figures) const;

 private:
  void read_bound(const Phrase& phrase, std::string_view text, std::span<const Figure> known);

  std::string key_;
  std::string comparison_;
  /// The bound, or the factor to multiply the value of `other_key_` by if that is set.
  Figure::Value bound_;
  std::string other_key_;
};

/// Trims the text and converts it to lower case.
std::string normalize_word(std::string_view text);

}  // namespace tickwire::lab
