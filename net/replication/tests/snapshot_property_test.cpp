#include <fmt/format.h>

#include <map>

#include "net/base/random.hpp"
#include "net/testing/dot_match.hpp"
#include "net/wire/table.hpp"

namespace {

using Records = std::map<EntityId, std::vector<detail::Word>>;

/// Changes the world and the link at random, and compares each snapshot with the world of its tick.
class Observer final : public ClientProbe {
 public:
  explicit Observer(std::uint64_t seed) : dice_{seed}, match_{{.seed = seed}} {
    guest_.controls = wander(seed);
    match_.rules.each_tick = [this](World<Dots>& world) { stir(world); };
    inspect(guest_.client).set_probe(this);
  }

  void run() {
    for (int spell = 0; spell < 5; ++spell) {
      // A crowd is too much for one snapshot, so some rows are deferred.
      crowd_ = dice_.chance(0.3) ? 150 : dice_.between(0, 12);
      const Link up = draw_link();
      guest_.machine.set_link({up, draw_link()});
      // Some spells outlast the oldest baseline that a snapshot can name.
      match_.run(dice_.chance(0.15) ? 5s : 600ms);
    }
    inspect(guest_.client).set_probe(nullptr);
    match_.check_convergence();
    CHECK(guest_.client.state() == ClientState::playing);
  }

  int whole = 0;
  int partial = 0;
  int wrong = 0;

 private:
  Link draw_link() {
    return {.delay = 1ms * dice_.between(0, 200),
            .jitter = 1ms * dice_.between(0, 150),
            .loss = dice_.chance(0.2) ? 1 : static_cast<double>(dice_.between(0, 60)) / 100,
            .duplicate = 0.1};
  }

  Dot draw_dot() {
    return {.x = static_cast<std::int16_t>(home + dice_.between(-200, 200)),
            .y = home,
            .noise = dice_.chance(0.2) ? 0 : dice_.roll()};
  }

  void stir(World<Dots>& world) {
    for (auto entry = alive_.begin(); entry != alive_.end();) {
      const EntityId id = entry++->first;
      if (dice_.chance(std::ssize(alive_) > crowd_ ? 0.2 : 0.005)) {
        world.despawn(id);
        alive_.erase(id);
      } else if (dice_.chance(0.3)) {
        place(world, id);
      }
    }
    while (std::ssize(alive_) < crowd_ && dice_.chance(0.9)) place(world, *world.spawn({}));

    // The status tells the client which tick it has.
    match_.rules.score = {static_cast<std::uint64_t>(world.tick())};
    history_[world.tick()] = {alive_, match_.walker(guest_).trail};
  }

  void place(World<Dots>& world, EntityId id) {
    const Dot dot = draw_dot();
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
    ++(fresh == records.size() ? whole : partial);
  }

  void command_made(CommandNumber /*number*/) override {}
  void corrected(double /*size*/) override {}

  Dice dice_;
  DotMatch match_;
  Guest& guest_ = match_.join();
  std::int64_t crowd_ = 0;
  Records alive_;
  std::map<Tick, std::pair<Records, std::uint64_t>> history_;
};

}  // namespace

TEST_CASE("whatever snapshots and acknowledgements are lost, each that arrives is exact") {
  int whole = 0;
  int partial = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    Observer observer{seed};
    observer.run();

    CHECK(observer.wrong == 0);
    whole += observer.whole;
    partial += observer.partial;
  }
  CHECK(whole > 500);
  CHECK(partial > 100);
}
