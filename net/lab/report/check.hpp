// An expectation's words, and whether figures meet them.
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

  /// A key that is absent or holds nothing fails. The verdict's `check` is left empty.
  [[nodiscard]] Verdict evaluate(std::span<const Figure> figures) const;

 private:
  void read_bound(const Phrase& phrase, std::string_view text, std::span<const Figure> known);

  std::string key_;
  std::string comparison_;
  /// With `other_key_`, the factor on that.
  Figure::Value bound_;
  std::string other_key_;
};

/// Without the spaces around it, and in lower case.
std::string normalize_word(std::string_view text);

}  // namespace tickwire::lab
