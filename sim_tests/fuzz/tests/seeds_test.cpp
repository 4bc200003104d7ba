#include <doctest/doctest.h>

#include "sim_tests/fuzz/targets.hpp"

// Or else the fuzzer would spend its time at the front door.
TEST_CASE("each target takes its own seeds, and refuses noise") {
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
