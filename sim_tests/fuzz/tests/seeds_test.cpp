#include <doctest/doctest.h>

#include "sim_tests/fuzz/targets.hpp"

// If its seeds were rejected, the fuzzer would never get past the first checks.
TEST_CASE("each fuzz target accepts its own seeds, and rejects noise") {
  for (const fuzz::FuzzTarget& target : fuzz::targets) {
    CAPTURE(std::string{target.name});
    const fuzz::Seeds seeds = target.seeds();
    CHECK(seeds.size() >= 2);

    for (std::size_t i = 0; i < seeds.size(); ++i) {
      CAPTURE(i);
      CHECK(target.feed(seeds[i]));
    }
    CHECK_FALSE(target.feed("\x7F noise"));
  }
}
