#include "world/rules/modes/outposts.hpp"

#include "world/shared/landmarks.hpp"

namespace cubes {
namespace {

using enum Kind;

// Just beyond view range, so that nobody sees an outpost's enemies spawn.
constexpr Fixed activation_range = Cubes::view_range + 4 * tile_side;
// No outpost is placed this close to the camp, where its enemies would notice starting players.
constexpr Fixed camp_safe_range = 31 * tile_side;
constexpr Fixed min_outpost_spacing = 15 * tile_side;
constexpr Tick wave_interval_ticks = seconds(14);

// Each extra player adds 50% to `count`. Each extra danger level adds 25% to that total.
int scaled_count(int count, Difficulty difficulty) {
  constexpr int max_group_size = 40;
  const int wanted = count * (difficulty.players + 1) * (difficulty.danger + 3) / 8;
  return std::clamp(wanted, count, max_group_size);
}

}  // namespace

void Outposts::lay_out(int round) {
  const Map& map = context_.map();
  outposts_.clear();
  next_wave_at_.reset();

  const Point camp = centre_of(camp_tile(map));
  const Point gate = centre_of(arrival_tile(map, Land::meadows));
  place_along(Land::meadows, camp + along(bearing(camp, gate), distance(camp, gate) / 3), gate,
              {{hound, hound}, {hound, spitter, hound}, {spitter, hound, brute, hound}});
  std::erase_if(outposts_, [&](const Outpost& outpost) {
    return within(outpost.spot.at, camp, camp_safe_range);
  });

  place_along(Land::ashlands, centre_of(arrival_tile(map, Land::ashlands)),
              centre_of(beacon_tile(map, round)),
              {{hound, spitter, hound, hound},
               {brute, spitter, hound, spitter},
               {hound, hound, spitter, brute, hound},
               {brute, spitter, hound, brute, spitter, hound}});
}

// The last outpost is at `to`. If the line is too short for all, the first garrisons are dropped.
void Outposts::place_along(Land land, Point from, Point to,
                           const std::vector<std::vector<Kind>>& garrisons) {
  const Fixed length = distance(from, to);
  const int count = std::clamp<int>(length / min_outpost_spacing, 1, std::ssize(garrisons));

  for (int place = 1; place <= count; ++place) {
    const Point on_line = from + along(bearing(from, to), length * place / count);
    const Point at = place == count ? to : random_point(context_.random, on_line, 3 * tile_side);
    outposts_.push_back({{land, at}, garrisons[garrisons.size() - count + place - 1]});
  }
}

void Outposts::step(Difficulty difficulty) {
  constexpr Tick check_interval_ticks = 10;
  if (context_.now % check_interval_ticks != 0) return;

  for (Enemies::GroupId group = 0; group < std::ssize(outposts_); ++group) {
    if (!outposts_[group].cleared) update_outpost(outposts_[group], group, difficulty);
  }
  send_wave(difficulty);
}

void Outposts::update_outpost(Outpost& outpost, Enemies::GroupId group, Difficulty difficulty) {
  if (outpost.spawned > 0 && enemies_.count_alive(group) == 0) {
    outpost.cleared = true;
    return;
  }

  // The count is recomputed each time, so players who join later add enemies.
  const int garrison_size = static_cast<int>(outpost.garrison.size());
  const int wanted = scaled_count(garrison_size, difficulty);
  if (outpost.spawned >= wanted) return;

  bool approached = false;
  context_.player_grid().for_each_near(outpost.spot.land, outpost.spot.at, activation_range,
                                       [&](const auto&) { approached = true; });

  while (approached && outpost.spawned < wanted &&
         enemies_.spawn(outpost.garrison[outpost.spawned % garrison_size],
                        open_spot(context_, outpost.spot, 4 * tile_side), group)) {
    ++outpost.spawned;
  }
}

// Waves ensure that players in the Ashlands can neither rest nor avoid every fight.
void Outposts::send_wave(Difficulty difficulty) {
  if (next_wave_at_ && context_.now < *next_wave_at_) return;

  std::vector<EntityId> candidates;
  for (const Seat seat : context_.world.seats()) {
    if (context_.world.player(seat.id).land == Land::ashlands && health_.is_targetable(seat.id)) {
      candidates.push_back(seat.id);
    }
  }

  // The first wave comes one interval after the first player arrives.
  const bool first = !next_wave_at_;
  next_wave_at_ =
      candidates.empty() ? std::nullopt : std::optional{context_.now + wave_interval_ticks};
  if (candidates.empty() || first) return;

  const EntityId target = candidates[context_.random.below(static_cast<int>(candidates.size()))];
  const Point origin =
      context_.world.player(target).at + along(random_angle(context_.random), 20 * tile_side);
  const Spot spot{Land::ashlands,
                  snap_to_ground(context_.ground(Land::ashlands), origin, 4 * tile_side)};

  for (int count = enemies_.count_alive(Enemies::wave_group); count < scaled_count(2, difficulty);
       ++count) {
    enemies_.spawn(count % 4 == 3 ? spitter : hound, open_spot(context_, spot, 2 * tile_side),
                   Enemies::wave_group, target);
  }
}

Spot Outposts::checkpoint(Land land) const {
  const Map& map = context_.map();
  Spot furthest{land, centre_of(land == Land::meadows ? camp_tile(map) : arrival_tile(map, land))};

  for (const Outpost& outpost : outposts_) {
    if (outpost.cleared && outpost.spot.land == land) furthest = outpost.spot;
  }
  return furthest;
}

}  // namespace cubes
