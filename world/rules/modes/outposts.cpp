#include "world/rules/modes/outposts.hpp"

#include "world/shared/landmarks.hpp"

namespace cubes {
namespace {

using enum Kind;

// Just beyond sight, so that nobody sees an outpost fill.
constexpr Fixed wake_range = Cubes::view_range + 4 * tile_side;
// No outpost stands so near to the camp that it would notice those who start there.
constexpr Fixed peace_range = 31 * tile_side;
constexpr Fixed least_spacing = 15 * tile_side;
constexpr Tick pack_ticks = seconds(14);

// Each further player adds half of what one meets, and each level of danger a quarter.
int scaled(int count, Difficulty difficulty) {
  constexpr int largest_band = 40;
  const int wanted = count * (difficulty.players + 1) * (difficulty.danger + 3) / 8;
  return std::clamp(wanted, count, largest_band);
}

}  // namespace

void Outposts::lay_out(int round) {
  const Map& map = stage_.map();
  outposts_.clear();
  next_pack_.reset();

  const Point camp = centre_of(camp_tile(map));
  const Point gate = centre_of(arrival_tile(map, Land::meadows));
  line_up(Land::meadows, camp + along(bearing(camp, gate), distance(camp, gate) / 3), gate,
          {{hound, hound}, {hound, spitter, hound}, {spitter, hound, brute, hound}});
  std::erase_if(outposts_,
                [&](const Outpost& outpost) { return within(outpost.spot.at, camp, peace_range); });

  line_up(Land::ashlands, centre_of(arrival_tile(map, Land::ashlands)),
          centre_of(beacon_tile(map, round)),
          {{hound, spitter, hound, hound},
           {brute, spitter, hound, spitter},
           {hound, hound, spitter, brute, hound},
           {brute, spitter, hound, brute, spitter, hound}});
}

// The last stands at `to`. A small land has no room for the first ones.
void Outposts::line_up(Land land, Point from, Point to,
                       const std::vector<std::vector<Kind>>& garrisons) {
  const Fixed length = distance(from, to);
  const int count = std::clamp<int>(length / least_spacing, 1, std::ssize(garrisons));

  for (int place = 1; place <= count; ++place) {
    const Point on_line = from + along(bearing(from, to), length * place / count);
    const Point at = place == count ? to : stage_.dice.around(on_line, 3 * tile_side);
    outposts_.push_back({{land, at}, garrisons[garrisons.size() - count + place - 1]});
  }
}

void Outposts::step(Difficulty difficulty) {
  constexpr Tick look_ticks = 10;
  if (stage_.now % look_ticks != 0) return;

  for (Horde::Band band = 0; band < std::ssize(outposts_); ++band) {
    if (!outposts_[band].cleared) man(outposts_[band], band, difficulty);
  }
  send_pack(difficulty);
}

void Outposts::man(Outpost& outpost, Horde::Band band, Difficulty difficulty) {
  if (outpost.spawned > 0 && horde_.living(band) == 0) {
    outpost.cleared = true;
    return;
  }

  // Players who join later bring more enemies with them.
  const int garrison_size = static_cast<int>(outpost.garrison.size());
  const int wanted = scaled(garrison_size, difficulty);
  if (outpost.spawned >= wanted) return;

  bool approached = false;
  stage_.player_grid().near(outpost.spot.land, outpost.spot.at, wake_range,
                            [&](const Grid::Pin&) { approached = true; });

  while (approached && outpost.spawned < wanted &&
         horde_.spawn(outpost.garrison[outpost.spawned % garrison_size],
                      open_spot(stage_, outpost.spot, 4 * tile_side), band)) {
    ++outpost.spawned;
  }
}

// There is no resting in the Ashlands, and no slipping past every fight.
void Outposts::send_pack(Difficulty difficulty) {
  if (next_pack_ && stage_.now < *next_pack_) return;

  std::vector<EntityId> quarry;
  for (const Seat seat : stage_.world.seats()) {
    if (stage_.world.player(seat.id).land == Land::ashlands && wounds_.is_prey(seat.id)) {
      quarry.push_back(seat.id);
    }
  }

  // The first pack comes a while after the first player.
  const bool first = !next_pack_;
  next_pack_ = quarry.empty() ? std::nullopt : std::optional{stage_.now + pack_ticks};
  if (quarry.empty() || first) return;

  const EntityId prey = quarry[stage_.dice.below(static_cast<int>(quarry.size()))];
  const Point lair = stage_.world.player(prey).at + along(stage_.dice.angle(), 20 * tile_side);
  const Spot spot{Land::ashlands, settle(stage_.ground(Land::ashlands), lair, 4 * tile_side)};

  for (int count = horde_.living(Horde::strays); count < scaled(2, difficulty); ++count) {
    horde_.spawn(count % 4 == 3 ? spitter : hound, open_spot(stage_, spot, 2 * tile_side),
                 Horde::strays, prey);
  }
}

Spot Outposts::checkpoint(Land land) const {
  const Map& map = stage_.map();
  Spot furthest{land, centre_of(land == Land::meadows ? camp_tile(map) : arrival_tile(map, land))};

  for (const Outpost& outpost : outposts_) {
    if (outpost.cleared && outpost.spot.land == land) furthest = outpost.spot;
  }
  return furthest;
}

}  // namespace cubes
