// Replication and prediction of patches.
#include "net/testing/dot_match.hpp"

namespace {

std::uint64_t patch_value(const Guest& guest, PatchKey key = home_patch) {
  return guest.client.level().patch(key).value_or(Number{}).value;
}

}  // namespace

TEST_CASE("the patch under the player arrives with the first snapshot") {
  DotMatch match{{.link = "awful"}};
  const Guest& guest = match.join();

  CHECK(patch_value(guest) == initial_patch_value);
  CHECK(guest.client.level().map().text == "the plain");
}

TEST_CASE("edits under 25% loss show at once, and never flicker or apply twice") {
  DotMatch match{{.link = "awful", .seed = 7}};
  Guest& painter = match.join();
  std::uint64_t expected = initial_patch_value;
  painter.controls = [&, tick = 0](int) mutable {
    const bool paint = ++tick % 7 == 0;
    expected += paint ? 1 : 0;
    return Keys{.paint = paint};
  };

  match.run(10s, [&] { REQUIRE(patch_value(painter) == expected); });

  CHECK(expected > initial_patch_value + 80);
  CHECK(painter.client.stats().corrections == 0);
  match.check_convergence();
}

TEST_CASE("a mispredicted edit is corrected") {
  DotMatch match{{.link = "delay 100ms"}};
  Guest& painter = match.join();

  match.world().level().set_patch(home_patch, {500});
  painter.controls = [first = true](int) mutable {
    return Keys{.paint = std::exchange(first, {})};
  };
  match.run(20ms);
  CHECK(patch_value(painter) == initial_patch_value + 1);

  match.run(1s);
  CHECK(patch_value(painter) == 501);
}

TEST_CASE("many editors of one patch converge, and so does a late joiner") {
  DotMatch match{{.link = "awful"}};
  for (int i = 0; i < 4; ++i) match.join().held[0].paint = true;
  match.run(5s);

  const Guest& latecomer = match.join();
  match.check_convergence();

  CHECK(patch_value(latecomer) > initial_patch_value + 4 * 5 * 55);
  CHECK(match.guests[0].client.stats().corrections > 0);
}

TEST_CASE("a patch that changed while out of view is sent again") {
  DotMatch match{{.link = "bad"}};
  Guest& guest = match.join();
  match.run(2s);
  const PatchKey far{0, 14, 4};
  CHECK(patch_value(guest, far) == 0);

  match.walker(guest).x = 3600;
  match.run(2s);
  CHECK(patch_value(guest, far) == initial_patch_value);

  match.world().level().set_patch(home_patch, {7});
  match.run(2s);
  CHECK(patch_value(guest) == initial_patch_value);

  match.walker(guest).x = home;
  match.run(2s);
  CHECK(patch_value(guest) == 7);
}

TEST_CASE("more edits at once than the server logs still reach everyone") {
  DotMatch match{{.link = "bad"}};
  match.join();
  match.run(2s);

  match.world().level().set_patch(home_patch, {7});
  for (std::uint64_t edit = 0; edit < 5000; ++edit) match.world().level().set_patch({1}, {edit});

  match.check_convergence();
}
