// The fuzz target for replay files. It repairs the checksums, which no mutation would get past.
#include "tickwire/replay.hpp"

#include <cstring>

#include "net/replay/chunks.hpp"
#include "net/testing/scratch_folder.hpp"
#include "sim_tests/fuzz/targets.hpp"
#include "sim_tests/sim/cube_run.hpp"
#include "world/shared/aim.hpp"
#include "world/shared/ground.hpp"
#include "world/shared/text.hpp"

namespace fuzz {
namespace {

using namespace tickwire;

std::string with_valid_checksums(std::string_view input) {
  Bytes rest = std::as_bytes(std::span{input});
  const Bytes start = rest.first(std::min(rest.size(), first_chunk_offset));
  std::vector<std::byte> file{start.begin(), start.end()};
  rest = rest.subspan(start.size());

  for (ChunkHeader header; rest.size() >= sizeof header;) {
    std::memcpy(&header, rest.data(), sizeof header);
    rest = rest.subspan(sizeof header);
    const Bytes body = rest.first(std::min<std::size_t>(header.body_size, rest.size()));
    append_chunk(file, header, body);
    rest = rest.subspan(body.size());
  }
  file.insert(file.end(), rest.begin(), rest.end());
  return {reinterpret_cast<const char*>(file.data()), file.size()};
}

void check_line(const std::string& text) {
  check_invariant(cubes::is_utf8(text) && text.find_first_of("\n\r\x1b") == text.npos,
                  "a text from a replay is one line of UTF-8");
}

// Makes the calls that tickwire-client makes for each frame.
void draw(Replay<cubes::Cubes>& replay) {
  check_invariant(replay.position() >= Duration{} && replay.position() <= replay.length(),
                  "the position is within the replay");
  Client<cubes::Cubes>& client = replay.client();
  while (const std::optional<cubes::Message> message = client.receive()) {
    for (const cubes::Line& line : message->lines) check_line(to_string(line));
  }

  if (!client.players().empty()) client.watch(client.players().back());
  const std::vector<cubes::Sighting> seen = client.entities();
  for (const cubes::Sighting& one : std::span{seen}.first(std::min<std::size_t>(seen.size(), 2))) {
    const cubes::Ground ground{client.level(), one.entity.land};
    trace_shot(ground, one, seen, client.status().mode());
  }
}

// A replay must stay usable after an error, so each move is tried whatever the last one did.
bool play(Replay<cubes::Cubes>& replay) {
  bool sound = true;
  const auto attempt = [&](const auto& move) {
    try {
      move();
    } catch (const UsageError& error) {
      check_line(error.what());
      sound = false;
    }
    draw(replay);
  };

  for (int i = 0; i < 8; ++i) attempt([&] { replay.advance(replay.length() / 7); });
  attempt([&] { replay.step(-1); });
  attempt([&] { replay.seek(replay.length() / 9); });
  attempt([&] { replay.step(1); });
  return sound;
}

}  // namespace

bool feed_replay(std::string_view input) {
  static testing::ScratchFolder folder;
  try {
    Replay<cubes::Cubes> replay{folder.write("input", with_valid_checksums(input))};
    check_invariant(std::ranges::is_sorted(replay.marks(), {}, &ReplayMark::position),
                    "marks are in order");
    for (const ReplayMark& mark : replay.marks()) {
      check_invariant(mark.position <= replay.length(), "a mark is within the replay");
      check_line(mark.text);
    }
    return play(replay);
  } catch (const UsageError& error) {
    check_line(error.what());
    return false;
  }
}

Seeds replay_seeds() {
  const testing::ScratchFolder folder;
  Seeds seeds;
  for (const char* mode : {"coop", "arena"}) {
    const Scenario scenario{.length = std::chrono::seconds{20},
                            .game = {{"mode", {mode}}, {"size", {"32"}}},
                            .groups = {{.clients = 2}}};
    const std::filesystem::path file = folder.path / mode;
    sim::simulate_cubes(scenario, {.check_game = false, .record_file = file.string()});
    seeds.push_back(testing::bytes_of(file));
  }
  return seeds;
}

}  // namespace fuzz
