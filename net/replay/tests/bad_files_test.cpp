#include <functional>

#include "net/replay/limits.hpp"
#include "net/replay/tests/recording.hpp"

namespace {

using doctest::Contains;

void play_all(const std::filesystem::path& file) {
  Replay<Strict> replay{file};
  replay.advance(replay.length());
}

std::string chunk_bytes(ChunkHeader header, Bytes body) {
  std::vector<std::byte> bytes;
  append_chunk(bytes, header, body);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

struct OtherStatus : Strict {
  using Status = dots::Keys;
};

struct WalkingRecording : Recording {
  WalkingRecording() : Recording{9} {
    add_walker(*this);
    at(2s).marks = {{1, "a mark"}};
    whole = bytes();
  }

  std::string whole;
};

}  // namespace

TEST_CASE_FIXTURE(WalkingRecording, "a file that is cut anywhere plays as far as it goes") {
  const std::vector<Chunk> chunks = chunks_of(file());

  for (std::size_t size = 1; size < whole.size(); ++size) {
    CAPTURE(size);
    const auto cut = folder.write("cut", whole.substr(0, size));
    if (size < chunks[1].end()) {
      REQUIRE_THROWS_WITH_AS(play_all(cut), Contains("before its first frame"), UsageError);
      continue;
    }
    const Chunk& last = *std::prev(std::ranges::upper_bound(chunks, size, {}, &Chunk::end));

    Replay<Strict> replay{cut};
    replay.advance(1h);
    REQUIRE_FALSE(replay.complete());
    REQUIRE(replay.length() == (last.tick - 100) * 50ms);
    REQUIRE(replay.client().entities().at(0).entity.x == replay.length() / 100ms);
  }
}

TEST_CASE_FIXTURE(WalkingRecording, "zeros that a power cut left at the end count as a cut") {
  const std::string cut = whole.substr(0, whole.size() - sizeof(ChunkHeader));
  const std::string zeros(100'000, '\0');

  const Replay<Strict> replay{folder.write("zeros", cut + zeros)};
  CHECK(replay.length() == 9s);
  CHECK_FALSE(replay.complete());
  CHECK_THROWS_WITH_AS(play_all(folder.write("hole", cut + zeros + "more")), Contains("damaged"),
                       UsageError);
}

TEST_CASE_FIXTURE(WalkingRecording, "a change to any byte is found") {
  for (std::size_t i = 0; i < whole.size(); ++i) {
    CAPTURE(i);
    std::string changed = whole;
    changed[i] = static_cast<char>(changed[i] ^ 1 << i % 8);
    REQUIRE_THROWS_AS(play_all(folder.write("changed", changed)), UsageError);
  }
}

TEST_CASE_FIXTURE(WalkingRecording, "a missing or repeated chunk of frames is found") {
  const Chunk third = chunks_of(file()).at(2);
  const std::string before = whole.substr(0, third.offset);

  CHECK_THROWS_WITH_AS(play_all(folder.write("gap", before + whole.substr(third.end()))),
                       Contains("missing or out of order"), UsageError);
  const std::string twice = whole.substr(0, third.end()) + whole.substr(third.offset);
  CHECK_THROWS_WITH_AS(play_all(folder.write("twice", twice)), Contains("missing or out of order"),
                       UsageError);
}

TEST_CASE_FIXTURE(WalkingRecording, "a kind of chunk from a later release is skipped") {
  const Chunk third = chunks_of(file()).at(2);
  const std::array<std::byte, 3> body{};
  whole.insert(third.end(), chunk_bytes({.kind = ChunkKind{99}, .tick = third.tick}, body));

  Replay<Strict> replay{folder.write("later", whole)};
  replay.advance(7s);
  CHECK(replay.client().entities().at(0).entity.x == 70);
}

TEST_CASE_FIXTURE(WalkingRecording, "playing stops at damage, and a seek gets past it") {
  const Chunk second_two = chunks_of(file()).at(3);
  ++whole[second_two.end() - 1];
  Replay<Strict> replay{folder.write("damaged", whole)};

  CHECK_THROWS_WITH_AS(replay.advance(3s), Contains("damaged: it is damaged"), UsageError);
  CHECK(replay.position() == 1s);
  CHECK_THROWS_AS(replay.step(1), UsageError);
  CHECK_THROWS_AS(replay.seek(3s), UsageError);
  CHECK(replay.client().entities().at(0).entity.x == 10);

  replay.seek(8s);
  replay.advance(1s);
  CHECK(replay.client().entities().at(0).entity.x == 90);
}

TEST_CASE_FIXTURE(WalkingRecording, "a foreign file gets an error that says what it is") {
  const auto refusal = [&](const std::filesystem::path& path) {
    const std::string text = error_of([&] { play_all(path); });
    const std::string start = "cannot play " + path.string() + ": ";
    return text.starts_with(start) ? text.substr(start.size()) : text;
  };

  CHECK(refusal(folder.path / "missing") == testing::no_such_file);
  CHECK(refusal(folder.path) == "it is not a regular file");
  CHECK(refusal(folder.write("empty", "")) == "it is empty");
  CHECK(refusal(folder.write("text", "Dear diary")) == "it is not a tickwire replay");

  whole[replay_signature.size()] = 2;
  CHECK(refusal(folder.write("later", whole)) ==
        "it has format version 2, and this build reads only up to 1; use a newer build");

  game = RecordedGame::of(detail::describe<OtherStatus>());
  CHECK(refusal(file()) ==
        "it is from another version of the game: Status.value is UInt64 in this build and Int8 in "
        "the replay");
  game.name =
      "ch\x1b"
      "ess";
  CHECK(refusal(file()) == "it is a replay of the game 'ch ess', not of 'strict'");
  game.snapshot_rate = 0;
  CHECK(refusal(file()) == "it is damaged (an impossible tick rate)");
}

TEST_CASE("the game's read checks every kind of record and message") {
  const std::vector<std::function<void(WorldChanges&)>> faults{
      [](WorldChanges& frame) { put(frame, 1, {.noise = bad_number}); },
      [](WorldChanges& frame) { put(frame, PatchKey{}, bad_number); },
      [](WorldChanges& frame) { frame.status = {bad_number}; },
      [](WorldChanges& frame) { frame.map = packed(bad_text); },
      [](WorldChanges& frame) { frame.details.push_back({EntityId{9}, packed(bad_text)}); },
      [](WorldChanges& frame) { frame.messages = {packed(bad_text)}; }};

  for (std::size_t i = 0; i < faults.size(); ++i) {
    CAPTURE(i);
    Recording recording{3};
    recording.at(0s).details = {{EntityId{1}, packed("before")}};
    recording.at(2s).details = {{EntityId{1}, nullptr}, {EntityId{2}, packed("after")}};
    faults[i](recording.at(2s));
    Replay<Strict> replay{recording.file()};
    const auto check_details = [&] {
      REQUIRE(replay.client().detail(EntityId{1}) != nullptr);
      CHECK(replay.client().detail(EntityId{2}) == nullptr);
    };

    if (recording.at(2s).messages.empty()) {
      CHECK_THROWS_WITH_AS(replay.seek(2s), Contains("damaged (a bad"), UsageError);
      check_details();
    }
    CHECK_THROWS_WITH_AS(replay.advance(3s), Contains("damaged (a bad"), UsageError);
    CHECK(replay.client().entities().empty());
    CHECK(replay.client().status().value == 0);

    replay.seek(0s);
    check_details();
  }
}

TEST_CASE("a count or a size above its limit is refused before anything is allocated") {
  Recording recording{0};
  const std::string whole = recording.bytes();
  // A frame has five lists: removed entities, changed entities, patches, details and messages.
  const auto frame_with = [&](int empty_lists_before, std::uint32_t count) {
    BitWriter bits;
    bits.number(0);
    bits.flag(false);
    for (int i = 0; i < empty_lists_before; ++i) {
      bits.number(0);
      if (i == 1 || i == 3) bits.flag(false);
    }
    bits.number(count);
    const std::string start = whole.substr(0, whole.size() - sizeof(ChunkHeader));
    return recording.folder.write(
        "huge", start + chunk_bytes({.kind = ChunkKind::frames, .tick = 101}, bits.take()));
  };

  CHECK(error_of([&] { play_all(frame_with(4, 0)); }) == "");
  for (int list = 0; list < 5; ++list) {
    CAPTURE(list);
    CHECK_THROWS_WITH_AS(play_all(frame_with(list, UINT32_MAX)), Contains("above its limit"),
                         UsageError);
  }
}

TEST_CASE("the recorder and the player have the same limit on details") {
  Recording recording{1};
  for (int id = 1; id < 9000; ++id) {
    recording.at(1s).details.push_back({static_cast<EntityId>(id), packed("name")});
  }
  CHECK_THROWS_WITH_AS((void)recording.bytes(), "the world has more than 8192 details", Error);

  BitWriter bits;
  bits.number(0);
  FrameCoder{recording.game.widths}.write(recording.at(1s), bits);
  std::string file = Recording{0}.bytes();
  file.resize(file.size() - sizeof(ChunkHeader));
  file += chunk_bytes({.kind = ChunkKind::frames, .tick = 101}, bits.take());
  CHECK_THROWS_WITH_AS(play_all(recording.folder.write("many", file)),
                       Contains("more than 8192 details"), UsageError);
}

TEST_CASE("the recorder stops before a world has more patches than a player accepts") {
  Recording recording{0};
  for (std::size_t i = 0; i <= max_replay_patches; ++i) {
    put(recording.at(0s),
        {0, static_cast<std::int16_t>(i / 1000), static_cast<std::int16_t>(i % 1000)}, 0);
  }
  CHECK_THROWS_WITH_AS((void)recording.bytes(), "the world has more than 262144 patches", Error);
}
