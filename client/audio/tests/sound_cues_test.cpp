// Which sounds the window starts, against the real rules in virtual time.
#include "client/audio/sound_cues.hpp"

#include "world/testing/test_game.hpp"

using namespace cubes::testing;
using client::InputAction;
using client::Sound;
using cubes::Tile;

namespace {

using Sounds = std::vector<Sound>;

/// A window's player on the `field` tile, behind a link with 25% loss.
struct HearingPlayer {
  explicit HearingPlayer(cubes::Mode mode = cubes::Mode::sandbox) : game{{.mode = mode}} {
    const tickwire::Link link = tickwire::parse_link("awful");
    shared.client.emplace(
        tickwire::ClientOptions{.server = {game.match.address()}, .link = {link, link}},
        cubes::Hello{"Ada"}, game.match.network.add_machine());
    while (view.seats.empty()) listen(100ms);
    if (mode == cubes::Mode::sandbox) game.teleport(id(), field);
    listen(3s);
  }

  /// Runs the game at 50 frames a second, and returns the sounds that start.
  Sounds listen(tickwire::Duration length) {
    Sounds heard;
    for (; length > 0s; length -= 20ms) {
      game.match.run(20ms, [&] { shared.update(); });
      now += 0.02F;
      view.refresh(shared, now);
      for (const client::SoundCue& cue : cues.observe(view, now)) heard.push_back(cue.sound);
    }
    return heard;
  }

  [[nodiscard]] cubes::EntityId id() const { return view.seats.at(0).id; }

  TestGame game;
  client::Connection::Shared shared;
  client::WorldView view;
  client::SoundCues cues;
  float now = 0;
};

}  // namespace

TEST_CASE_FIXTURE(HearingPlayer, "a predicted action sounds at once, and only once") {
  for (const auto& [action, sound] : {std::pair{InputAction::swing, Sound::swing},
                                      {InputAction::shoot, Sound::shot},
                                      {InputAction::dig, Sound::dig},
                                      {InputAction::raise, Sound::dig}}) {
    shared.latches[0].set(action, true);
    shared.latches[0].set(action, false);

    CHECK(listen(40ms) == Sounds{sound});
    CHECK(listen(2s).empty());
  }
}

TEST_CASE_FIXTURE(HearingPlayer, "digging beside another player sounds once, whoever digs") {
  Guest& bo = game.join_at(field + Tile{0, 2}, "Bo");
  listen(3s);

  game.tap(bo, {.dig = true});
  CHECK(listen(2s) == Sounds{Sound::dig});

  shared.latches[0].set(InputAction::dig, true);
  shared.latches[0].set(InputAction::dig, false);
  CHECK(listen(2s) == Sounds{Sound::dig});
}

TEST_CASE_FIXTURE(HearingPlayer, "ground that changes with nobody beside it is silent") {
  game.set_height(field + Tile{6, 0}, flat_height + 1);
  CHECK(listen(2s).empty());
}

TEST_CASE_FIXTURE(HearingPlayer, "hits, pickups and a death sound, and the respawn does not") {
  game.systems.health.apply_hit(id(), {.damage = 50});
  CHECK(listen(2s) == Sounds{Sound::hit});

  for (const cubes::Kind kind : {cubes::Kind::heart, cubes::Kind::spark, cubes::Kind::spark}) {
    game.systems.pickups.drop(kind, {cubes::Land::meadows, view.seats[0].body.at});
    CHECK(listen(3s) == Sounds{Sound::pickup});
  }

  game.systems.health.apply_hit(id(), {.damage = cubes::full_health});
  CHECK(listen(6s) == Sounds{Sound::hit, Sound::death});
}

TEST_CASE_FIXTURE(HearingPlayer, "a gate sounds for the player who takes it") {
  game.teleport(id(), cubes::gate_tile(view.map, cubes::Land::meadows));
  CHECK(listen(4s) == Sounds{Sound::gate});
}

TEST_CASE_FIXTURE(HearingPlayer, "a player's chat line sounds, and a join does not") {
  Guest& bo = game.join("Bo");
  CHECK(listen(3s).empty());

  bo.client.send({"hello"});
  CHECK(listen(5s) == Sounds{Sound::chat});
}

TEST_CASE("the end of a round sounds once") {
  HearingPlayer player{cubes::Mode::coop};
  Sounds heard;
  for (int death = 0; death < 6; ++death) {
    player.game.systems.health.apply_hit(player.id(), {.damage = cubes::full_health});
    std::ranges::copy(player.listen(3500ms), std::back_inserter(heard));
  }

  CHECK(std::ranges::count(heard, Sound::round_lost) == 1);
  CHECK(std::ranges::count(heard, Sound::round_won) == 0);
}

TEST_CASE("a match sounds its countdown, its start and the player's own result") {
  HearingPlayer player{cubes::Mode::arena};
  TestGame& game = player.game;
  game.admin.restart(std::nullopt, std::nullopt, cubes::MatchSettings{.score_limit = 1});
  const cubes::EntityId ada = player.id();
  const cubes::EntityId bo = game.join("Bo").client.id();
  for (const cubes::EntityId id : {ada, bo}) game.teleport(id, cubes::camp_tile(player.view.map));

  Sounds expected(5, Sound::countdown);
  expected.push_back(Sound::gate);
  CHECK(player.listen(8s) == expected);

  for (const bool wins : {true, false}) {
    SUBCASE(wins ? "won" : "lost") {
      game.systems.health.apply_hit(wins ? bo : ada, {.damage = 100, .attacker = wins ? ada : bo});
      CHECK(std::ranges::count(player.listen(2s), wins ? Sound::round_won : Sound::round_lost) ==
            1);
    }
  }
}

TEST_CASE("a kick sounds at once and a goal when confirmed, and a rollback repeats neither") {
  using namespace cubes;
  HearingPlayer player{Mode::ball};
  World& world = player.game.match.world();
  const EntityId ball = player.game.entities_of(Kind::ball).at(0).id;
  const Point spot = pitch::own_goal(Team::blue) - Point{.z = 3 * tile_side};
  warp(player.game.systems.context, player.id(), {Land::pitch, spot - Point{.z = tile_side}});
  world.set_shared_body(ball, {.at = {spot.x, 0, spot.z}, .warp = 9, .is_ball = true});
  player.listen(3s);

  // The client does not know that the ball has moved, so the kick is rolled back and made again.
  world.set_shared_body(ball, {.at = {spot.x + 200, 0, spot.z}, .warp = 9, .is_ball = true});
  player.shared.latches[0].set(InputAction::swing, true);
  player.shared.latches[0].set(InputAction::swing, false);

  CHECK(player.listen(40ms) == Sounds{Sound::kick, Sound::swing});
  CHECK(player.listen(5s) == Sounds{Sound::goal});
}
