// A randomised test of delta compression: every snapshot decodes to the server's state at its tick.

#include <map>

#include "net/base/random.hpp"
#include "net/testing/dot_match.hpp"
#include "net/wire/table.hpp"

namespace {

using Records = std::map<EntityId, std::vector<detail::Word>>;

/// Changes the world and the link at random, and compares each snapshot with the world of its tick.
class SnapshotChecker final : public ClientProbe {
 public:
  explicit SnapshotChecker(std::uint64_t seed) : random_{seed}, match_{{.seed = seed}} {
    guest_.controls = wander(seed);
    match_.rules.each_tick = [this](World<Dots>& world) { mutate_world(world); };
    inspect(guest_.client).set_probe(this);
  }

  void run() {
    for (int phase = 0; phase < 5; ++phase) {
      // A crowd is too much for one snapshot, so some rows are deferred.
      crowd_ = random_.chance(0.3) ? 150 : random_.between(0, 12);
      const Link up = random_link();
      guest_.machine.set_link({up, random_link()});
      // Some phases last longer than the oldest baseline that a snapshot can refer to.
      match_.run(random_.chance(0.15) ? 5s : 600ms);
    }
    inspect(guest_.client).set_probe(nullptr);
    match_.check_convergence();
    CHECK(guest_.client.state() == ClientState::playing);
  }

  int complete = 0;
  int partial = 0;
  int wrong = 0;

 private:
  Link random_link() {
    return {.delay = 1ms * random_.between(0, 200),
            .jitter = 1ms * random_.between(0, 150),
            .loss = random_.chance(0.2) ? 1 : static_cast<double>(random_.between(0, 60)) / 100,
            .duplicate = 0.1};
  }

  Dot random_dot() {
    return {.x = static_cast<std::int16_t>(home + random_.between(-200, 200)),
            .y = home,
            .noise = random_.chance(0.2) ? 0 : random_.next()};
  }

  void mutate_world(World<Dots>& world) {
    for (auto entry = alive_.begin(); entry != alive_.end();) {
      const EntityId id = entry++->first;
      if (random_.chance(std::ssize(alive_) > crowd_ ? 0.2 : 0.005)) {
        world.despawn(id);
        alive_.erase(id);
      } else if (random_.chance(0.3)) {
        place(world, id);
      }
    }
    while (std::ssize(alive_) < crowd_ && random_.chance(0.9)) place(world, *world.spawn({}));

    // The status tells the client which tick it has.
    match_.rules.score = {static_cast<std::uint64_t>(world.tick())};
    history_[world.tick()] = {alive_, match_.walker(guest_).trail};
  }

  void place(World<Dots>& world, EntityId id) {
    const Dot dot = random_dot();
    const auto words = detail::to_words(dot);
    world.set(id, dot);
    alive_[id].assign(words.begin(), words.end());
  }

  void snapshot_received(const ReceivedSnapshot& /*snapshot*/) override {
    const auto then = history_.find(static_cast<Tick>(guest_.client.status().value));
    if (then == history_.end()) return;
    const auto& [records, trail] = then->second;
    wrong += guest_.client.confirmed_player().trail == trail ? 0 : 1;

    const InspectableClient& client = inspect(guest_.client);
    const Table& table = client.newest_entities();
    std::size_t fresh = 0;
    for (std::size_t row = 0; row < table.size(); ++row) {
      const auto sent = records.find(table.ids[row]);
      if (sent == records.end()) {
        ++wrong;
      } else if (client.in_newest_snapshot(sent->first)) {
        ++fresh;
        wrong += std::ranges::equal(table.row(row), sent->second) ? 0 : 1;
      }
    }
    ++(fresh == records.size() ? complete : partial);
  }

  void command_made(CommandNumber /*number*/) override {}
  void corrected(double /*size*/) override {}

  Random random_;
  DotMatch match_;
  Guest& guest_ = match_.join();
  std::int64_t crowd_ = 0;
  Records alive_;
  std::map<Tick, std::pair<Records, std::uint64_t>> history_;
};

}  // namespace

TEST_CASE("whatever snapshots and acknowledgements are lost, each that arrives is exact") {
  int complete = 0;
  int partial = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    SnapshotChecker checker{seed};
    checker.run();

    CHECK(checker.wrong == 0);
    complete += checker.complete;
    partial += checker.partial;
  }
  CHECK(complete > 500);
  CHECK(partial > 100);
}
