#include "net/base/spelling.hpp"

#include <doctest/doctest.h>

#include <array>
#include <string>

TEST_CASE("a misspelt word finds the closest known one, and an unrelated word finds none") {
  const auto closest = [](std::string_view typed) {
    constexpr std::array<std::string_view, 4> known{"seeds", "seed", "size", "max-players"};
    return std::string{tickwire::closest_word(typed, known).value_or("none")};
  };

  CHECK(closest("sise") == "size");
  CHECK(closest("SIZE") == "size");
  CHECK(closest("szie") == "size");
  CHECK(closest("sizes") == "size");
  CHECK(closest("Seed") == "seed");
  CHECK(closest("maxplayer") == "max-players");
  CHECK(closest("site2") == "none");
  CHECK(closest("") == "none");
}
