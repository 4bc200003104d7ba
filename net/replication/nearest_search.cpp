#include "net/replication/nearest_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>

#include "net/base/limits.hpp"

namespace tickwire {
namespace {

// Hysteresis: a current member may be an eighth further away than a new one.
constexpr std::int64_t with_hysteresis(std::int64_t range) {
  return range + range / 8 + 2;
}
constexpr std::int64_t discounted_for_member(std::int64_t squared_distance) {
  return squared_distance * 64 / 81;
}

std::size_t index(EntityId id) {
  return static_cast<std::size_t>(id);
}

// Moves the `count` nearest to the front, in no particular order, and returns them.
std::span<Neighbour> nearest(std::span<Neighbour> all, std::size_t count) {
  if (all.size() <= count) return all;
  std::ranges::nth_element(all, all.begin() + static_cast<std::ptrdiff_t>(count), std::less{});
  return all.first(count);
}

}  // namespace

std::optional<double> weighted_squared_distance(Interest interest, Place viewer, Place entity) {
  constexpr double max_weight = 16;
  if (interest.kind == Interest::Kind::hidden) return std::nullopt;
  if (interest.kind == Interest::Kind::always) return 0;

  // The order of the arguments turns a NaN into the lowest weight.
  const double weight = std::min(std::max<double>(1 / max_weight, interest.weight), max_weight);
  const double dx = 1.0 * entity.x - viewer.x;
  const double dy = 1.0 * entity.y - viewer.y;
  return (dx * dx + dy * dy) / (weight * weight);
}

std::span<const Neighbour> NearestSearch::find(ReplicatedState& state,
                                               std::span<const Viewer> viewers,
                                               std::span<const EntityId> members,
                                               std::optional<std::int64_t> squared_radius_hint,
                                               bool ask_about_all) {
  members_ = members;
  ask_about_all_ = ask_about_all;
  const std::size_t ids = state.entities.id_limit();
  candidates_.resize(ids);
  is_member_.resize(ids);
  chosen_bits_.resize(ids / 64 + 1);
  chosen_distances_.resize(ids);
  for (const EntityId id : members) is_member_[index(id)] = 1;

  try {
    if (viewers.size() == 1) {
      choose_for_one(state, viewers, state.interest_hook ? std::nullopt : squared_radius_hint);
    } else {
      choose_for_several(state, viewers);
    }
  } catch (...) {
    // The game's hook threw. The next server on this thread reuses this object.
    is_member_.clear();
    chosen_bits_.clear();
    throw;
  }

  for (const EntityId id : members) is_member_[index(id)] = 0;
  list_chosen();
  return found_;
}

void NearestSearch::choose_for_one(ReplicatedState& state, std::span<const Viewer> viewers,
                                   std::optional<std::int64_t> squared_radius_hint) {
  const std::int64_t range = state.game.view_range;
  const std::int64_t hinted_range =
      squared_radius_hint
          ? std::min(with_hysteresis(std::llround(std::sqrt(*squared_radius_hint))), range)
          : range;

  std::span<Neighbour> near = collect(state, viewers.front(), viewers, hinted_range);
  if (near.size() < max_entities_in_view && hinted_range < range) {
    near = collect(state, viewers.front(), viewers, range);
  }
  for (const Neighbour neighbour : nearest(near, max_entities_in_view)) choose(neighbour);
}

// Each seat gets an equal share of the slots, so that a seat in a crowd cannot leave the other with
// none. Slots left over, because a share is not full or the shares overlap, go to the nearest
// remaining entities.
void NearestSearch::choose_for_several(ReplicatedState& state, std::span<const Viewer> viewers) {
  std::size_t slots_left = max_entities_in_view;
  runners_up_.clear();
  for (const Viewer& viewer : viewers) {
    const std::span near =
        nearest(collect(state, viewer, viewers, state.game.view_range), max_entities_in_view);
    const std::span share = nearest(near, max_entities_in_view / viewers.size());
    for (const Neighbour neighbour : share) slots_left -= choose(neighbour) ? 1 : 0;
    runners_up_.insert(runners_up_.end(), near.begin() + std::ssize(share), near.end());
  }

  std::ranges::sort(runners_up_, std::less{});
  for (auto next = runners_up_.begin(); next != runners_up_.end() && slots_left > 0; ++next) {
    slots_left -= choose(*next) ? 1 : 0;
  }
}

std::span<Neighbour> NearestSearch::collect(ReplicatedState& state, const Viewer& viewer,
                                            std::span<const Viewer> viewers, std::int64_t range) {
  if (state.interest_hook) return collect_with_hook(state, viewer, viewers);

  // Branchless, since the test is unpredictable: every candidate is written, and the cursor
  // advances only past those that are kept.
  Neighbour* next = candidates_.data();
  const EntityId first_viewer = viewers.front().seat.id;
  const EntityId last_viewer = viewers.back().seat.id;

  state.index().around(viewer.place, with_hysteresis(range), [&](EntityId id, std::int64_t exact) {
    const std::int64_t squared =
        exact - is_member_[index(id)] * (exact - discounted_for_member(exact));
    *next = {squared, id};
    next += int{squared <= range * range} & int{id != first_viewer} & int{id != last_viewer};
  });
  return {candidates_.data(), next};
}

std::span<Neighbour> NearestSearch::collect_with_hook(ReplicatedState& state, const Viewer& viewer,
                                                      std::span<const Viewer> viewers) {
  const EntityStore& entities = state.entities;
  const std::int64_t range = state.game.view_range;
  const std::int64_t outer = with_hysteresis(range);
  Neighbour* next = candidates_.data();

  const auto ask = [&](EntityId id) {
    const Place place = entities.place(id);
    if (!entities.in_play(id) || place.space != viewer.place.space) return;
    if (id == viewers.front().seat.id || id == viewers.back().seat.id) return;

    const std::optional<double> squared =
        weighted_squared_distance(state.interest_hook(viewer.seat, id), viewer.place, place);
    if (!squared || *squared > static_cast<double>(outer * outer)) return;
    const auto exact = static_cast<std::int64_t>(*squared);
    const std::int64_t counted = is_member_[index(id)] != 0 ? discounted_for_member(exact) : exact;
    if (counted <= range * range) *next++ = {counted, id};
  };

  if (ask_about_all_) {
    for (std::size_t id = 1; id < entities.id_limit(); ++id) ask(static_cast<EntityId>(id));
  } else {
    for (const EntityId id : members_) ask(id);
    state.index().around(viewer.place, range, [&](EntityId id, std::int64_t squared) {
      if (squared <= range * range && is_member_[index(id)] == 0) ask(id);
    });
  }
  return {candidates_.data(), next};
}

bool NearestSearch::choose(Neighbour neighbour) {
  std::uint64_t& bits = chosen_bits_[index(neighbour.id) / 64];
  const std::uint64_t bit = std::uint64_t{1} << index(neighbour.id) % 64;
  std::int64_t& distance = chosen_distances_[index(neighbour.id)];

  const bool is_new = (bits & bit) == 0;
  if (is_new || neighbour.squared_distance < distance) distance = neighbour.squared_distance;
  bits |= bit;
  return is_new;
}

// Scanning the bitset yields the ids in order, far more cheaply than a sort.
void NearestSearch::list_chosen() {
  found_.clear();
  for (std::size_t word = 0; word < chosen_bits_.size(); ++word) {
    for (auto bits = std::exchange(chosen_bits_[word], 0); bits != 0; bits &= bits - 1) {
      const std::size_t id = word * 64 + std::countr_zero(bits);
      found_.push_back({chosen_distances_[id], static_cast<EntityId>(id)});
    }
  }
}

}  // namespace tickwire
