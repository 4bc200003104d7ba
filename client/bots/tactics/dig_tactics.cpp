#include "client/bots/tactics/dig_tactics.hpp"

#include "world/shared/landmarks.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr int ticks_between_edits = ticks_per_second / 2;
constexpr int quarry_reach_tiles = 2;

void work_ground(Input& input, Angle aim, Whim& whim) {
  input.aim = aim;
  input.dig = whim.one_in(2);
  input.raise = !input.dig;
}

// Just beyond the camp's paving.
Point quarry_of(const Map& map) {
  Tile tile = camp_tile(map);
  while (is_paved(map, Land::meadows, tile)) ++tile.z;
  return centre_of({tile.x, tile.z + quarry_reach_tiles});
}

}  // namespace

Digger::Digger(std::uint64_t seed)
    : whim_{seed}, wanderer_{Wanderer::Range::in_sight, whim_.roll()} {}

Input Digger::next(const Client& client, const Player& self) {
  Input input = wanderer_.next(client, self);
  if (self.edit_wait == 0 && whim_.one_in(ticks_between_edits)) {
    work_ground(input, input.heading + whim_.between(-quarter_turn, quarter_turn), whim_);
  }
  return input;
}

Input Quarrier::next(const Client& client, const Player& self) {
  const Map& map = client.level().map();
  const Point quarry = quarry_of(map);
  const Angle at_quarry = bearing(self.at, quarry);
  if (!within(self.at, quarry, tiles(quarry_reach_tiles))) {
    return legs_.go_past_gate(map, self, at_quarry, true);
  }

  // Circling takes it over tiles that the others are changing.
  const bool near = within(self.at, quarry, tiles(1));
  Input input = legs_.go(self, at_quarry + quarter_turn * (near ? 5 : 3) / 4, false);
  if (self.edit_wait == 0) work_ground(input, at_quarry, whim_);
  return input;
}

}  // namespace bots
