// A determinism test: a scripted game must give the same world hash with every compiler.
#include <doctest/doctest.h>

#include "net/testing/match.hpp"
#include "world/rules/systems.hpp"
#include "world/shared/aim.hpp"
#include "world/shared/landmarks.hpp"

namespace cubes {
namespace {

constexpr std::size_t team_size = 3;
constexpr Tick script_ticks = seconds(100);

// Attacks the nearest enemy in range, or else heads for the goal. Digs and raises now and then.
Input scripted_input(const Player& player, const std::vector<Sighting>& seen, Point goal,
                     Tick tick) {
  Input input{
      .heading = bearing(player.at, goal), .walk = true, .run = true, .jump = tick % 90 < 45};
  input.aim = input.heading + quarter_turn;
  input.dig = tick % 200 == 0;
  input.raise = tick % 200 == 100;

  std::pair<Fixed, Angle> nearest{12 * tile_side, 0};
  for (const auto& [id, entity] : seen) {
    if (entity.land != player.land || !is_target(entity, Mode::coop)) continue;
    const std::pair candidate{distance(player.at, entity.at), bearing(player.at, entity.at)};
    if (candidate >= nearest) continue;

    nearest = candidate;
    input.heading = input.aim = nearest.second;
    input.run = false;
    input.swing = nearest.first < swing_range;
    input.shoot = !input.swing;
  }
  return input;
}

// Runs the script directly on the server, so that netcode changes cannot affect the result.
class ScriptedRules final : public tickwire::Rules<Cubes> {
 public:
  Map map() override { return rules.map(); }
  void start(World& world) override { rules.start(world); }

  Player join(World& world, Seat seat, const Hello& hello) override {
    const Player player = rules.join(world, seat, hello);
    players_.push_back(player);
    return player;
  }

  void step(World& world) override {
    if (players_.size() < team_size || ticks == script_ticks) return;
    ++ticks;

    // The real clients press no keys. Undo any effect of their commands.
    const std::span<const Seat> seats = world.seats();
    for (std::size_t i = 0; i < team_size; ++i) world.player(seats[i].id) = players_[i];

    const std::vector<Sighting> seen = world.entities();
    for (std::size_t i = 0; i < team_size; ++i) play(world, seats[i], seen, ticks + 37 * i);
    rules.step(world);

    for (std::size_t i = 0; i < team_size; ++i) players_[i] = world.player(seats[i].id);
    for (const Player& player : players_) add_to_hash(player);
    if (ticks == script_ticks) add_ground_to_hash(world.level());
  }

  CubeRules rules{{.mode = Mode::coop, .size = 96, .seed = 11}};
  Tick ticks = 0;
  std::uint64_t hash = 0;

 private:
  void play(World& world, Seat seat, const std::vector<Sighting>& seen, Tick tick) {
    Level level = world.level();
    const Player before = world.player(seat.id);
    const Point target = goal(level.map(), rules.mission(), before.land).value_or(before.at);
    const Input input = scripted_input(before, seen, target, tick);

    Cubes::move(world.player(seat.id), input, level);
    rules.act(world, seat, input, before);

    // Sum the hashes, so that the result does not depend on the ids that the library assigns.
    for (const auto& [id, entity] : seen) {
      if (entity.kind != Kind::player) hash += hash_of(entity);
    }
  }

  template <typename Record>
  static std::uint64_t hash_of(const Record& record) {
    std::uint64_t sum = 0;
    for (const std::uint64_t word : tickwire::detail::to_words(record)) sum = mix_bits(sum + word);
    return sum;
  }

  template <typename Record>
  void add_to_hash(const Record& record) {
    hash = mix_bits(hash + hash_of(record));
  }

  void add_ground_to_hash(const Level& level) {
    for (const Land land : {Land::meadows, Land::ashlands}) {
      for (int z = 0; z < level.map().size; z += Patch::side) {
        for (int x = 0; x < level.map().size; x += Patch::side) {
          add_to_hash(*level.patch(patch_key(land, {x, z})));
        }
      }
    }
  }

  std::vector<Player> players_;
};

TEST_CASE("a scripted game ends with the golden world hash") {
  for (const char* link : {"lan", "wifi"}) {
    ScriptedRules script;
    tickwire::testing::Match<Cubes> match{script,
                                          {.link = link, .server = {.lag_compensation = false}}};
    for (std::size_t count = 0; count < team_size; ++count) match.join();

    REQUIRE(match.run_until(std::chrono::minutes{3}, [&] { return script.ticks == script_ticks; }));

    // The script has played a whole round. After an intended change to the rules, update the hash.
    CHECK(script.rules.mission().round == 2);
    CHECK(script.rules.systems().context.profiles.all().begin()->second.score.kills > 5);
    CHECK(script.hash == 2976760204809353020U);
  }
}

}  // namespace
}  // namespace cubes
