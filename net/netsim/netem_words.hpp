// Reads the words and quantities of a `tc` command line.
#pragma once

#include <cstdint>
#include <string_view>

#include "tickwire/types.hpp"

namespace tickwire {

/// The text must be in lower case, and must outlive the reader. A method that reads a quantity
/// throws a UsageError that names the setting, `what`, if the next word is not such a quantity.
class NetemWords {
 public:
  explicit NetemWords(std::string_view text);

  /// Empty at the end.
  [[nodiscard]] std::string_view peek() const;
  std::string_view take();
  /// Moves past the next word if it is this one.
  bool consume(std::string_view word);
  [[nodiscard]] bool number_is_next() const;

  Duration time(std::string_view what);
  double probability(std::string_view what);
  std::uint64_t bits_per_second(std::string_view what);
  int integer(std::string_view what, int min, int max);
  std::uint64_t seed();

 private:
  struct Quantity;

  double amount(std::string_view what, const Quantity& quantity);

  std::string_view rest_;
};

}  // namespace tickwire
