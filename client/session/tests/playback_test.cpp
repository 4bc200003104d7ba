// The replay viewer's controls and view, on a recording of the real rules.
#include "client/session/playback.hpp"

#include "client/audio/sound_cues.hpp"
#include "client/session/world_view.hpp"
#include "net/testing/scratch_folder.hpp"
#include "world/testing/test_game.hpp"

using namespace cubes::testing;
using client::Playback;
using cubes::Tile;

namespace {

constexpr Tile pit{18, 40};
constexpr Tile far_pit{120, 120};

/// Between 10 s and 12 s, Ada shoots, speaks and kills Bo, two pits appear, and an enemy spawns.
/// Ada kills Bo again at 20 s, and the recording ends at 25 s.
void record(const std::filesystem::path& file) {
  TestGame game{
      {.mode = cubes::Mode::arena, .size = 128, .server = {.record_file = file.string()}}};
  const auto run_until = [&](tickwire::Duration time) {
    game.run(time - game.match.network.now());
  };
  Guest& ada = game.join_at(field);
  const Guest& bo = game.join_at(field + Tile{0, 5}, "Bo");
  const auto kill_bo = [&] {
    game.systems.health.apply_hit(bo.client.id(), {.damage = 100, .attacker = ada.client.id()});
  };

  run_until(10s);
  game.tap(ada, {.shoot = true});
  ada.client.send({"hello"});
  kill_bo();
  game.set_height(pit, 0);
  game.set_height(far_pit, 0);
  game.match.world().spawn({.at = cubes::centre_of(pit), .kind = cubes::Kind::brute, .health = 9});
  run_until(20s);
  kill_bo();
  run_until(25s);
}

struct Viewer {
  Viewer() {
    record(file);
    playback.emplace(file);
    play(0.1F);
  }

  /// Plays at 50 frames a second, and counts what the user would see and hear.
  void play(float seconds) {
    for (int frame = 0; frame < std::lround(seconds * 50); ++frame) {
      playback->play(0.02F);
      view.refresh(*playback);
      sounds += std::ssize(cues.observe(view, view.refreshed_at));

      client::Scene scene{view.terrain(), 0, view.refreshed_at};
      view.effects.add_to(scene);
      particles += std::ssize(scene.opaque);
    }
  }

  void seek(tickwire::Duration to) {
    playback->seek(to);
    sounds = particles = 0;
    play(0.2F);
  }

  /// Flips a bit at about that share of the file's size.
  void open_damaged(const std::filesystem::path& path, double share) {
    const std::string intact = tickwire::testing::bytes_of(path);
    playback.reset();
    // Opening already finds damage to a chunk's header, so look for a byte that it does not read.
    for (auto at = static_cast<std::size_t>(share * intact.size()); !playback; at -= 7) {
      std::string bytes = intact;
      bytes.at(at) ^= 1;
      try {
        playback.emplace(folder.write("flipped.replay", bytes));
      } catch (const tickwire::UsageError&) {
        continue;
      }
    }
  }

  [[nodiscard]] float height_at(Tile tile) const {
    return view.terrain().tile(0, tile.x, tile.z).value().height;
  }
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>{playback->position()}.count();
  }

  tickwire::testing::ScratchFolder folder;
  std::filesystem::path file = folder.path / "game.replay";
  std::optional<Playback> playback;
  client::WorldView view;
  client::SoundCues cues;
  std::ptrdiff_t sounds = 0;
  std::ptrdiff_t particles = 0;
};

}  // namespace

TEST_CASE_FIXTURE(Viewer, "playing through events shows them, and seeking over them does not") {
  seek(9s);
  play(2);
  CHECK(sounds >= 3);
  CHECK(particles > 0);
  CHECK(view.kill_feed.kills().size() == 1);
  CHECK(std::ranges::count(view.chat.entries(), "Ada: hello", &client::ChatLog::Entry::text) == 1);

  for (const auto to : {9s, 12s, 9s, 21s}) {
    seek(to);
    CHECK(sounds == 0);
    CHECK(particles == 0);
    CHECK(view.kill_feed.kills().empty());
    CHECK(view.chat.entries().empty());
    CHECK(height_at(pit) == (to > 10s ? 0 : flat_height / 2.0F));
  }
  CHECK(view.ranking.at(1).score.deaths == 2);
}

TEST_CASE_FIXTURE(Viewer, "the map of a replay has the distant ground as it was at that time") {
  for (const auto to : {12s, 9s}) {
    playback->seek(to);
    view.refresh(*playback, true);
    CHECK(height_at(far_pit) == (to > 10s ? 0 : flat_height / 2.0F));
  }
}

TEST_CASE_FIXTURE(Viewer, "effects stand still while a replay is paused, and sound only once") {
  seek(9s);
  while (particles == 0) {
    REQUIRE_FALSE(playback->paused());
    play(0.02F);
  }
  playback->toggle_pause();

  sounds = particles = 0;
  play(0.02F);
  const auto in_one_frame = std::exchange(particles, 0);
  play(2);
  CHECK(in_one_frame > 0);
  CHECK(particles == in_one_frame * 100);
  CHECK(sounds == 0);
}

TEST_CASE_FIXTURE(Viewer, "speed scales a replay's time, and steps go a frame either way") {
  playback->seek(1s);
  playback->change_speed(2);
  play(1);
  CHECK(seconds() == doctest::Approx(5));
  playback->change_speed(-100);
  play(2);
  CHECK(seconds() == doctest::Approx(5.25));

  playback->step(1);
  const double start = seconds();
  playback->step(1);
  play(1);
  CHECK(seconds() == doctest::Approx(start + 1 / 30.0));
  playback->step(-1);
  CHECK(seconds() == doctest::Approx(start));
}

TEST_CASE_FIXTURE(Viewer, "a replay pauses at its end, and then plays again from its start") {
  playback->seek(24s);
  play(2);
  CHECK(playback->paused());
  CHECK(playback->position() == playback->length());

  playback->toggle_pause();
  play(1);
  CHECK(seconds() == doctest::Approx(1));
}

TEST_CASE_FIXTURE(Viewer, "jumps between marks land just before each, and never stick") {
  playback->seek(5s);
  const tickwire::ReplayMark* first = playback->jump_to_mark(1);
  REQUIRE(first != nullptr);
  CHECK(client::text_of(*first) == "0:10  Ada killed Bo");
  CHECK(playback->position() == first->position - 2s);

  const tickwire::ReplayMark* second = playback->jump_to_mark(1);
  CHECK(second == first + 1);
  CHECK(playback->jump_to_mark(1) == nullptr);
  play(0.5F);
  CHECK(playback->jump_to_mark(-1) == first);

  REQUIRE(playback->jump_to_mark(1) == second);
  playback->change_speed(2);
  play(0.5F);
  CHECK(playback->jump_to_mark(-1) == first);
}

TEST_CASE_FIXTURE(Viewer, "the chosen player is followed again after a seek to before they came") {
  seek(5s);
  view.viewpoint.follow_next(1);
  play(0.1F);
  playback->toggle_pause();

  seek(0s);
  CHECK(view.seats.at(0).role == client::SeatRole::camera);
  seek(5s);
  CHECK(view.name_of(view.seats.at(0).id) == "Bo");
}

TEST_CASE_FIXTURE(
    Viewer, "damage pauses a replay with the cause, and what comes before it can be watched") {
  open_damaged(file, 0.99);
  playback->change_speed(100);
  play(2);
  CHECK(playback->paused());
  CHECK(playback->stopped_by_damage());
  CHECK(playback->position() < playback->length());
  CHECK(playback->damage().c_str() == doctest::Contains("damaged"));

  playback->seek(1s);
  playback->toggle_pause();
  play(0.02F);
  CHECK(seconds() == doctest::Approx(1.32));
  CHECK_FALSE(playback->stopped_by_damage());
}

TEST_CASE_FIXTURE(Viewer, "skipping forward gets past damage") {
  const std::filesystem::path busy = folder.path / "busy.replay";
  {
    TestGame game{{.size = 32, .server = {.record_file = busy.string()}}};
    for (int i = 0; i < 3000; ++i) {
      game.set_height({i % 32, i / 32 % 32}, i % 7);
      game.run(50ms);
    }
  }
  open_damaged(busy, 0.25);
  while (!playback->paused()) playback->play(0.5F);
  REQUIRE(playback->stopped_by_damage());
  const auto stopped_at = playback->position();

  playback->seek(stopped_at + 2s);
  CHECK_FALSE(playback->stopped_by_damage());
  CHECK(playback->position() > stopped_at);
  CHECK(playback->position() < playback->length());
}

TEST_CASE("a mark's text is one line of valid text, after its time") {
  CHECK(client::text_of({3725s, 0, "%s\n##\xff"}) == "1:02:05  %s ##");
}
