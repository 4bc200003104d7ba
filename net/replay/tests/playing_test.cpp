#include <map>
#include <random>

#include "net/replay/tests/recording.hpp"

namespace {

using Texts = std::vector<std::string>;

std::vector<int> ids_shown(Replay<Strict>& replay) {
  std::vector<int> ids;
  for (const auto& seen : replay.client().entities()) ids.push_back(static_cast<int>(seen.id));
  return ids;
}

struct Faster : Strict {
  static constexpr int tick_rate = 40;
  static constexpr int snapshot_rate = 20;
  using Input = dots::Walker;
};

constexpr int random_ids = 12;
constexpr std::array<PatchKey, 3> random_keys{
    {{0, -32768, 32767}, {0, 1, 1}, {255, 32767, -32768}}};

/// A plain model of the world, to compare a replay with.
struct Model {
  std::map<int, std::tuple<std::int16_t, std::int16_t, std::uint64_t>> dots;
  std::map<int, std::string> details;
  std::map<PatchKey, std::uint64_t> patches;
  std::vector<EntityId> players;
  std::string map = "the plain";
  std::uint64_t status = 0;

  friend bool operator==(const Model&, const Model&) = default;
};

Model model_of(const Client<Strict>& client) {
  Model model;
  for (const auto& [id, dot] : client.entities()) {
    model.dots[static_cast<int>(id)] = {dot.x, dot.y, dot.noise};
  }
  for (int id = 0; id <= random_ids; ++id) {
    if (const Text* text = client.detail(static_cast<EntityId>(id))) model.details[id] = text->text;
  }
  for (const PatchKey key : random_keys) {
    if (const auto patch = client.level().patch(key)) model.patches[key] = patch->value;
  }
  model.players.assign(client.players().begin(), client.players().end());
  model.map = client.level().map().text;
  model.status = client.status().value;
  return model;
}

void change_at_random(Model& model, WorldChanges& frame, std::mt19937_64& random) {
  for (int id = 1; id <= random_ids; ++id) {
    if (random() % 30 == 0 && model.dots.erase(id) == 1) {
      frame.removed.push_back(static_cast<EntityId>(id));
    } else if (random() % 4 != 0) {
      auto& [x, y, noise] = model.dots[id];
      x = static_cast<std::int16_t>(x + id * 1000 + random() % 3);
      if (random() % 5 == 0) y = static_cast<std::int16_t>(y ^ 0x8000);
      if (random() % 9 == 0) noise = random();
      put(frame, id, {.x = x, .y = y, .noise = noise});
    }
  }

  const auto id = static_cast<int>(random() % (random_ids + 1));
  if (model.details.erase(id) == 1 && random() % 2 == 0) {
    frame.details.push_back({static_cast<EntityId>(id), nullptr});
  } else {
    model.details[id] = std::to_string(random());
    frame.details.push_back({static_cast<EntityId>(id), packed(model.details[id])});
  }

  for (const PatchKey key : random_keys) {
    if (random() % 20 == 0) put(frame, key, model.patches[key] = random() % 4 == 0 ? 0 : random());
  }
  if (random() % 20 == 0) frame.players = model.players = {static_cast<EntityId>(id + 1)};
  if (random() % 50 == 0) frame.map = packed(model.map = std::to_string(random()));
  if (random() % 5 == 0) model.status = random();
  frame.status = {model.status};
}

}  // namespace

TEST_CASE("playing and seeking both show exactly what was recorded") {
  for (const unsigned seed : {1, 2, 3}) {
    CAPTURE(seed);
    std::mt19937_64 random{seed};
    Recording recording{25};
    std::vector<Model> expected;
    for (Model model; WorldChanges & frame : recording.frames) {
      change_at_random(model, frame, random);
      expected.push_back(model);
    }
    const auto file = recording.file();
    REQUIRE(std::ranges::count(chunks_of(file), ChunkKind::keyframe, &Chunk::kind) >= 3);

    Replay<Strict> replay{file};
    for (const Model& model : expected) {
      REQUIRE(model_of(replay.client()) == model);
      replay.step(1);
    }
    for (int i = 0; i < 60; ++i) {
      const std::size_t frame = random() % (expected.size() - 3);
      replay.seek(frame * 100ms);
      REQUIRE(model_of(replay.client()) == expected[frame]);
      replay.advance(300ms);
      REQUIRE(model_of(replay.client()) == expected[frame + 3]);
    }
  }
}

TEST_CASE("a replay interpolates between frames, but not across a warp") {
  Recording recording{1};
  put(recording.at(0ms), 1, {.x = 0});
  put(recording.at(100ms), 1, {.x = 100});
  put(recording.at(200ms), 1, {.x = 900, .warp = 1});
  Replay<Strict> replay{recording.file()};

  replay.advance(25ms);
  CHECK(replay.client().entities().at(0).entity.x == 25);
  CHECK(replay.client().shown_tick() == doctest::Approx(100.5));
  replay.seek(199ms);
  CHECK(replay.client().entities().at(0).entity.x == 100);
  replay.advance(1ms);
  CHECK(replay.client().entities().at(0).entity.x == 900);
}

TEST_CASE("the position stays within the replay, and steps land on frames") {
  Recording recording{3};
  Replay<Strict> replay{recording.file()};
  const auto after = [&](auto move, auto argument) {
    (replay.*move)(argument);
    return replay.position();
  };
  using R = Replay<Strict>;

  CHECK(replay.length() == 3s);
  CHECK(after(&R::step, -1) == 0s);
  CHECK(after(&R::advance, 250ms) == 250ms);
  CHECK(after(&R::step, 0) == 250ms);
  CHECK(after(&R::step, -1) == 200ms);
  CHECK(after(&R::step, -1) == 100ms);
  CHECK(after(&R::advance, -50ms) == 50ms);
  CHECK(after(&R::step, 2) == 200ms);
  CHECK(after(&R::advance, Duration::max()) == 3s);
  CHECK(after(&R::advance, Duration::min()) == 0s);
  CHECK(after(&R::step, INT_MAX) == 3s);
  CHECK(after(&R::step, INT_MIN) == 0s);
  CHECK(after(&R::seek, 1h) == 3s);
}

TEST_CASE("steps land on frames when the first frame is between two snapshot ticks") {
  Recording recording{1};
  recording.frames[0].tick = 101;
  add_walker(recording);
  Replay<Strict> replay{recording.file()};

  for (const Duration expected : {50ms, 150ms, 250ms}) {
    replay.step(1);
    CHECK(replay.position() == expected);
  }
  for (const Duration expected : {150ms, 50ms, 0ms}) {
    replay.step(-1);
    CHECK(replay.position() == expected);
  }
}

TEST_CASE("playing delivers each message once, and a seek delivers none") {
  Recording recording{12};
  recording.at(0s).messages = {packed("first")};
  recording.at(5s).messages = {packed("at"), packed("a keyframe")};
  recording.at(7s).messages = {packed("later")};
  Replay<Strict> replay{recording.file()};

  replay.advance(6s);
  CHECK(unread_messages(replay) == Texts{"first", "at", "a keyframe"});
  replay.advance(6s);
  replay.seek(6s);
  CHECK(unread_messages(replay).empty());
  replay.advance(1s);
  CHECK(unread_messages(replay) == Texts{"later"});
}

TEST_CASE("a replay shows the space of its viewpoint") {
  Recording recording{3};
  put(recording.at(0s), 1, {.space = 0});
  put(recording.at(0s), 2, {.space = 1});
  put(recording.at(0s), 3, {.x = 30000, .space = 1});
  recording.at(0s).players = {EntityId{2}};
  put(recording.at(1s), 2, {.space = 0, .warp = 1});
  recording.at(2s).removed = {EntityId{3}};
  put(recording.at(2s), 4, {.space = 1});
  Replay<Strict> replay{recording.file()};

  CHECK(ids_shown(replay) == std::vector{2, 3});
  replay.advance(1s);
  CHECK(ids_shown(replay) == std::vector{1, 2});

  replay.client().watch(EntityId{3});
  CHECK(ids_shown(replay) == std::vector{3});
  replay.advance(1s);
  CHECK(ids_shown(replay) == std::vector{4});

  replay.client().watch(Place{.space = 0});
  CHECK(ids_shown(replay) == std::vector{1, 2});
}

TEST_CASE("the client of a replay is a spectator that sends nothing") {
  Recording recording{1};
  Replay<Strict> replay{recording.file()};
  Client<Strict>& client = replay.client();
  client.update({});

  CHECK(client.state() == ClientState::playing);
  CHECK(client.spectating());
  CHECK(client.seats() == 0);
  CHECK_FALSE(client.send({}));
  CHECK_THROWS_AS((void)client.body(), std::out_of_range);
}

TEST_CASE("marks and the number of players are known on opening") {
  Recording recording{9};
  recording.at(0s).marks = {{0, "start"}};
  recording.at(8500ms).marks = {{255, "\x1b[2JAda\n won"}};
  recording.at(9s).players_joined = 7;
  const Replay<Strict> replay{recording.file()};

  REQUIRE(replay.marks().size() == 2);
  CHECK(replay.marks()[0].position == 0s);
  CHECK(replay.marks()[1].position == 8500ms);
  CHECK(replay.marks()[1].kind == 255);
  CHECK(replay.marks()[1].text.find_first_of("\x1b\n") == std::string::npos);
  CHECK(replay.total_players() == 7);
  CHECK(replay.complete());
}

TEST_CASE("a large world is not stored again until as much has changed") {
  Recording recording{120};
  add_walker(recording);
  std::mt19937_64 random{1};
  for (std::int16_t x = 0; x < 2000; ++x) put(recording.at(0s), {0, x, 0}, random());

  CHECK(std::ranges::count(chunks_of(recording.file()), ChunkKind::keyframe, &Chunk::kind) == 1);
}

TEST_CASE("steady movement takes under a byte per entity per frame") {
  Recording recording{4};
  for (std::int16_t step = 0; WorldChanges & frame : recording.frames) {
    ++step;
    for (int id = 1; id <= 100; ++id) put(frame, id, {.x = static_cast<std::int16_t>(step * id)});
  }

  CHECK(recording.bytes().size() < 100 * recording.frames.size());
}

TEST_CASE("records of another width are cut, or padded with zeros") {
  Recording recording{1};
  for (const std::size_t width : {1, 3}) {
    recording.game.widths = {width, width, width};
    for (WorldChanges& frame : recording.frames) frame.status.assign(width, 5);
    WorldChanges& first = recording.at(0s);
    first.entities = {width, {EntityId{1}, EntityId{2}}, std::vector<detail::Word>(2 * width, 7)};
    first.patch_keys = {{0, 0, 0}, {0, 0, 1}};
    first.patch_words.assign(2 * width, 9);

    Replay<Strict> replay{recording.file()};
    const Client<Strict>& client = replay.client();
    CHECK(client.entities().at(1).entity.x == 7);
    CHECK(client.entities().at(1).entity.noise == (width == 1 ? 0 : 7));
    CHECK(client.level().patch({0, 0, 1}).value().value == 9);
    CHECK(client.status().value == 5);
  }
}

TEST_CASE("a replay from a build with other rates and another Input plays at its own speed") {
  Recording recording{2};
  recording.game = RecordedGame::of(detail::describe<Faster>());
  Replay<Strict> replay{recording.file()};

  replay.step(1);
  CHECK(replay.position() == 50ms);
  CHECK(replay.length() == 1s);
}
