#include "net/replay/recorder.hpp"

#include <atomic>
#include <future>

#include "net/replay/output_file.hpp"
#include "net/replay/tests/recording.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/eventually.hpp"

namespace {

void add_frames(ReplayRecorder& recorder, std::span<const WorldChanges> frames) {
  for (const WorldChanges& frame : frames) recorder.add(std::make_shared<WorldChanges>(frame));
}

void record(const std::filesystem::path& file, int seconds) {
  const Recording recording{seconds};
  ReplayRecorder recorder{recording.game, create_replay_file(file), true};
  add_frames(recorder, recording.frames);
}

}  // namespace

TEST_CASE("the recorder's thread writes the same file in real time and in simulated time") {
  Recording recording{12};
  add_walker(recording);

  for (const bool real_time : {false, true}) {
    const auto file = recording.folder.path / (real_time ? "real" : "simulated");
    ReplayRecorder recorder{recording.game, create_replay_file(file), real_time};
    add_frames(recorder, recording.frames);
    recorder.finish();

    CHECK(recorder.failure() == std::nullopt);
    CHECK(testing::bytes_of(file) == recording.bytes());
  }
}

TEST_CASE("each second reaches the file while the game goes on") {
  const Recording recording{3};
  const auto file = recording.folder.path / "live";
  ReplayRecorder recorder{recording.game, create_replay_file(file), true};
  add_frames(recorder, std::span{recording.frames}.first(26));

  CHECK(testing::eventually([&] {
    return error_of([&] { const Replay<Strict> replay{file}; }).empty() &&
           Replay<Strict>{file}.length() == 2s;
  }));
  CHECK_FALSE(Replay<Strict>{file}.complete());
}

TEST_CASE("a disk that hangs stops the recording, but never the caller") {
  Recording recording{20};
  const auto file = recording.folder.path / "slow";
  const SharedPacket message = packed(std::string(7000, 'x'));
  for (WorldChanges& frame : recording.frames) frame.messages.assign(100, message);

  std::promise<void> disk_returns;
  const auto output = [write = create_replay_file(file),
                       hung = disk_returns.get_future().share()](Bytes bytes) {
    hung.wait();
    write(bytes);
  };
  ReplayRecorder recorder{recording.game, output, true};
  add_frames(recorder, recording.frames);
  CHECK(recorder.failure() == "the disk has fallen 64 MiB behind the game");

  disk_returns.set_value();
  recorder.finish();
  const Replay<Strict> replay{file};
  CHECK(replay.length() == 10s);
  CHECK_FALSE(replay.complete());
}

TEST_CASE("after a failed write, the recorder says why and writes no more") {
  const Recording recording{5};
  std::atomic<int> writes = 0;
  const auto output = [&](Bytes /*bytes*/) {
    if (++writes == 3) throw Error{"the disk is full"};
  };
  ReplayRecorder recorder{recording.game, output, false};
  add_frames(recorder, recording.frames);

  CHECK(recorder.failure() == "the disk is full");
  recorder.finish();
  CHECK(writes == 3);
}

TEST_CASE_FIXTURE(testing::ScratchFolder, "earlier replays are kept under numbered names") {
  const auto file = write("game.replay", "");
  for (const int seconds : {1, 2, 3}) record(file, seconds);

  CHECK(Replay<Strict>{path / "game.1.replay"}.length() == 1s);
  CHECK(Replay<Strict>{path / "game.2.replay"}.length() == 2s);
  CHECK(Replay<Strict>{file}.length() == 3s);
}

TEST_CASE_FIXTURE(testing::ScratchFolder, "a file that is not a replay is left alone") {
  const auto file = write("world.db", "SQLite format 3");

  CHECK_THROWS_WITH_AS(record(file, 1), doctest::Contains("exists, and is not a replay"),
                       UsageError);
  CHECK(testing::bytes_of(file) == "SQLite format 3");
  CHECK_THROWS_WITH_AS(record(path / "missing" / "game", 1), doctest::Contains("cannot record to"),
                       UsageError);
  CHECK_THROWS_AS(record(path, 1), UsageError);
}

TEST_CASE_FIXTURE(testing::ScratchFolder, "a server's replay has the world and what was public") {
  const auto file = path / "match.replay";
  DotMatch match{{.server = {.record_file = file.string()}}};
  dots::Guest& ann = match.join({"Ann"});
  dots::Guest& bob = match.join({"Bob"});
  ann.held[0] = {.dx = 1, .paint = true};
  match.run(500ms);
  ann.held[0] = {};
  bob.client.leave();
  match.world().broadcast({"to all"});
  match.world().send(match.client_id(ann), {"a secret"});
  match.world().mark(3, "a mark");
  match.run(7s);

  // Bob's id is free again, and the count of players must not be fooled by that.
  match.join({"Cy"});
  match.run(1s);
  const Walker walker = match.walker(ann);
  const std::uint64_t painted = match.world().level().patch(home_patch).value().value;
  match.server.stop("done");
  REQUIRE(match.run_until(10s, [&] { return match.server.stopped(); }));

  Replay<Dots> replay{file};
  CHECK(replay.complete());
  CHECK(replay.total_players() == 3);
  CHECK(replay.marks().size() == 1);
  CHECK(replay.client().level().map().text == "the plain");
  CHECK(replay.client().level().patch(home_patch).value().value == initial_patch_value);

  replay.advance(8s);
  CHECK(replay.client().players().size() == 2);
  CHECK(replay.client().entities().at(0).entity.x == walker.x);
  CHECK(replay.client().level().patch(home_patch).value().value == painted);
  CHECK(unread_messages(replay) == std::vector<std::string>{"to all"});
  CHECK(testing::bytes_of(file).find("secret") == std::string::npos);
}

TEST_CASE_FIXTURE(testing::ScratchFolder, "what a game says as it stops is in the replay") {
  const auto file = path / "match.replay";
  {
    DotMatch match{{.server = {.record_file = file.string()}}};
    match.run(1s);
    match.world().mark(0, "the end");
    match.world().broadcast({"final score"});
    SUBCASE("on a clean stop") {
      match.server.stop("done");
    }
    SUBCASE("when the server is destroyed") {}
  }

  Replay<Dots> replay{file};
  replay.advance(replay.length());
  CHECK(replay.complete());
  CHECK(replay.marks().size() == 1);
  CHECK(unread_messages(replay) == std::vector<std::string>{"final score"});
}
