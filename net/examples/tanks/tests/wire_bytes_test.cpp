// Released builds depend on each byte that the game writes, and on what it accepts.
#include <doctest/doctest.h>

#include <limits>

#include "net/testing/wire_digest.hpp"
#include "records.hpp"

TEST_CASE("the tanks write and check their records and messages as they always have") {
  tickwire::testing::WireDigest digest;
  const auto real = [&](int limit) {
    return digest.random.between(-limit * 512, limit * 512) / 512.0F;
  };
  const auto byte = [&] { return static_cast<std::uint8_t>(digest.random.next()); };

  for (int i = 0; i < 1000; ++i) {
    digest.add(tanks::Controls{real(2), real(2), i % 2 == 0});
    digest.add(tanks::Hull{real(320), real(320), real(7), byte(), byte(), byte()});
    digest.add(
        tanks::Tank{{real(400), real(400), real(7), byte(), byte(), byte()}, real(400), byte()});
    digest.add(tanks::Wreck{tickwire::EntityId{byte()}, tickwire::EntityId{byte()}});
    tanks::Arena arena{real(400)};
    while (digest.random.one_in(2)) arena.pillars.push_back({real(400), real(400), real(400)});
    digest.add(arena);

    digest.add_random_record<tanks::Controls>();
    digest.add_random_record<tanks::Hull>();
    digest.add_random_record<tanks::Tank>();
  }
  constexpr float infinity = std::numeric_limits<float>::infinity();
  digest.add(tanks::Controls{.steering = std::numeric_limits<float>::quiet_NaN()});
  digest.add(tanks::Tank{{.y = -infinity}});
  digest.add(tanks::Arena{1, {{0, 0, infinity}}});

  CHECK(digest.accepted == 8000);
  CHECK(digest.refused == 3);
  CHECK(digest.hash == 16774647033321610529U);
}
