#include "world/bots/dig_tactics.hpp"

#include "world/shared/landmarks.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr int ticks_between_edits = ticks_per_second / 2;
constexpr int quarry_reach_tiles = 2;

void edit_ground(Input& input, Angle aim, tickwire::Random& random) {
  input.aim = aim;
  input.dig = random.one_in(2);
  input.raise = !input.dig;
}

// The spot where `quarry` bots dig: just beyond the protected tiles around the camp.
Point quarry_of(const Map& map) {
  Tile tile = camp_tile(map);
  while (is_protected(map, Land::meadows, tile)) ++tile.z;
  return centre_of({tile.x, tile.z + quarry_reach_tiles});
}

}  // namespace

DigTactic::DigTactic(std::uint64_t seed)
    : random_{seed}, wander_{WanderTactic::Range::in_sight, random_.next()} {}

Input DigTactic::next(const View& view, const Player& self) {
  Input input = wander_.next(view, self);
  if (self.edit_wait == 0 && random_.one_in(ticks_between_edits)) {
    edit_ground(input, input.heading + random_.between(-quarter_turn, quarter_turn), random_);
  }
  return input;
}

Input QuarryTactic::next(const View& view, const Player& self) {
  const Map& map = view.level().map();
  const Point quarry = quarry_of(map);
  const Angle at_quarry = bearing(self.at, quarry);
  if (!within(self.at, quarry, tiles(quarry_reach_tiles))) {
    return steering_.walk_avoiding_gate(map, self, at_quarry, true);
  }

  // Circle the spot, so as to walk over tiles that the other bots are changing.
  const bool near = within(self.at, quarry, tiles(1));
  Input input = steering_.walk(self, at_quarry + quarter_turn * (near ? 5 : 3) / 4, false);
  if (self.edit_wait == 0) edit_ground(input, at_quarry, random_);
  return input;
}

}  // namespace bots
