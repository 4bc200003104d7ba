// What a spectator's window shows, against the real rules in virtual time.
#include "client/audio/sound_cues.hpp"
#include "client/session/world_view.hpp"
#include "world/testing/test_game.hpp"

using namespace cubes::testing;
using client::SeatRole;
using cubes::Land;
using cubes::Tile;

namespace {

const Tile far_field{110, 20};

/// Watches Ada on the `field` tile, and Bo far away in the other land.
struct Spectator {
  Spectator() {
    shared.client.emplace(
        tickwire::ClientOptions{.server = {game.match.address()}, .spectate = true},
        cubes::Hello{"Eve"}, game.match.network.add_machine());
    watch(2s);
  }

  /// Runs the game at 50 frames a second, and returns the sounds that start.
  std::vector<client::Sound> watch(tickwire::Duration length) {
    std::vector<client::Sound> heard;
    for (; length > 0s; length -= 20ms) {
      game.match.run(20ms, [&] { shared.update(); });
      now += 0.02F;
      view.refresh(shared, now);
      if (view.seats.empty()) continue;
      for (const client::SoundCue& cue : cues.observe(view, now)) heard.push_back(cue.sound);
    }
    return heard;
  }

  [[nodiscard]] const client::SeatView& seat() const { return view.seats.at(0); }
  [[nodiscard]] std::string followed() const { return view.name_of(seat().id); }

  TestGame game{{.size = 128, .server = {.max_spectators = 1}}};
  Guest& ada = game.join_at(field);
  Guest& bo = game.join_at(far_field, "Bo", Land::ashlands);
  client::Connection::Shared shared;
  client::WorldView view;
  client::SoundCues cues;
  float now = 0;
};

}  // namespace

TEST_CASE_FIXTURE(Spectator, "a spectator starts with the first player, and goes round them all") {
  CHECK(view.spectating());
  CHECK(view.ranking.size() == 2);
  CHECK(followed() == "Ada");
  CHECK(cubes::tile_at(seat().body.at) == field);
  CHECK_FALSE(view.is_local(seat().id));

  view.viewpoint.follow_next(1);
  watch(1s);
  CHECK(followed() == "Bo");
  CHECK(seat().role == SeatRole::follower);
  CHECK(seat().body.land == Land::ashlands);
  CHECK(view.terrain().tile(1, far_field.x, far_field.z));

  view.viewpoint.follow_next(1);
  watch(1s);
  CHECK(followed() == "Ada");
}

TEST_CASE_FIXTURE(Spectator, "when the followed player leaves, a spectator follows another") {
  game.leave(ada);
  watch(1s);
  CHECK(followed() == "Bo");

  game.leave(bo);
  watch(1s);
  CHECK(seat().role == SeatRole::camera);
  CHECK(view.ranking.empty());
}

TEST_CASE_FIXTURE(Spectator, "a free camera starts at the player, and stays within the land") {
  view.viewpoint.fly({3, 0, 0});
  watch(100ms);
  CHECK(seat().role == SeatRole::camera);
  CHECK(cubes::tile_at(seat().body.at) == field + Tile{3, 0});

  view.viewpoint.fly({1000, 1000, -1000});
  view.viewpoint.change_land();
  watch(2s);
  CHECK(cubes::tile_at(seat().body.at) == Tile{127, 0});
  CHECK(seat().body.at.y == flat_height * cubes::level_height + 12 * cubes::tile_side);
  CHECK(std::ranges::count(view.entities, bo.client.id(), &cubes::Sighting::id) == 1);

  view.viewpoint.follow_next(1);
  watch(1s);
  CHECK(followed() == "Ada");
}

TEST_CASE_FIXTURE(Spectator, "a spectator hears the followed player dig, and reads world chat") {
  ada.held[0].dig = true;
  const auto heard = watch(100ms);
  ada.held[0].dig = false;
  CHECK(std::ranges::count(heard, client::Sound::dig) +
            std::ranges::count(watch(500ms), client::Sound::dig) ==
        1);

  ada.client.send({"hello"});
  CHECK(watch(500ms) == std::vector{client::Sound::chat});
  CHECK(view.chat.entries().back().text == "Ada: hello");
}

TEST_CASE_FIXTURE(Spectator, "a spectator's feed names a kill in the other land") {
  game.admin.restart(cubes::Mode::arena, std::nullopt);
  watch(1s);
  view.viewpoint.change_land();
  game.systems.health.apply_hit(bo.client.id(), {.damage = 100, .attacker = ada.client.id()});
  watch(1s);

  REQUIRE(view.kill_feed.kills().size() == 1);
  CHECK(view.kill_feed.kills()[0].killer.name == "Ada");
  CHECK(view.kill_feed.kills()[0].victim.name == "Bo");
}
