#include "net/base/random.hpp"

#include <doctest/doctest.h>

#include <set>

TEST_CASE("the random number generator is SplitMix64 on every compiler") {
  tickwire::Random random{0};
  CHECK(random.next() == 0xe220a8397b1dcdaf);
  CHECK(random.next() == 0x6e789e6aa1b965f4);
}

TEST_CASE("a random range includes both of its ends, and nothing else") {
  tickwire::Random random{1};
  std::set<int> seen;
  for (int i = 0; i < 100; ++i) seen.insert(random.between(-2, 1));
  CHECK(seen == std::set{-2, -1, 0, 1});
}
