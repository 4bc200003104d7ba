#include "net/base/parse_double.hpp"

#include <doctest/doctest.h>

#include <utility>

namespace {

/// The number, and what follows it.
std::pair<double, std::string> split_number(std::string_view text) {
  double value = -7;
  const auto [stop, error] = tickwire::parse_double(text, value);
  REQUIRE((error == std::errc{}) == (stop != text.data()));
  return {value, std::string{text.substr(stop - text.data())}};
}

}  // namespace

TEST_CASE("a number ends where its unit begins, whatever letter that starts with") {
  using Split = std::pair<double, std::string>;
  CHECK(split_number("0.1") == Split{0.1, ""});
  CHECK(split_number("-.5e+2ms") == Split{-50, "ms"});
  CHECK(split_number("5.bit") == Split{5, "bit"});
  CHECK(split_number("1e") == Split{1, "e"});
  CHECK(split_number("2e-%") == Split{2, "e-%"});
  CHECK(split_number("0x10") == Split{0, "x10"});
  CHECK(split_number("1,5") == Split{1, ",5"});
}

TEST_CASE("text that is not a finite number leaves the value unchanged") {
  for (const char* text : {"", "-", ".", "+1", " 1", "e5", "inf", "nan", "1e999"}) {
    CAPTURE(text);
    CHECK(split_number(text).first == -7);
  }
}
