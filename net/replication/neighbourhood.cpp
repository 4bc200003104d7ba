#include "replication/neighbourhood.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>

#include "session/limits.hpp"

namespace tickwire {
namespace {

// A member may be an eighth further away.
constexpr std::int64_t stretched(std::int64_t range) {
  return range + range / 8 + 2;
}
constexpr std::int64_t shrunk(std::int64_t squared_distance) {
  return squared_distance * 64 / 81;
}

std::size_t index(EntityId id) {
  return static_cast<std::size_t>(id);
}

}  // namespace

std::span<const Neighbour> Neighbourhood::find(Scene& scene, std::span<const EntityId> eyes,
                                               std::span<const EntityId> members,
                                               std::optional<std::int64_t> likely_within) {
  const std::size_t ids = scene.entities.id_limit();
  seen_.resize(ids);
  is_member_.resize(ids);
  chosen_bits_.resize(ids / 64 + 1);
  chosen_distances_.resize(ids);
  for (const EntityId id : members) is_member_[index(id)] = 1;

  const std::int64_t range = scene.game.view_range;
  const std::int64_t likely_range =
      likely_within ? std::min(stretched(std::llround(std::sqrt(*likely_within))), range) : range;

  // Each seat has its own share, so that one in a crowd does not blind the other.
  const std::size_t share = max_entities_in_view / eyes.size();
  for (const EntityId eye : eyes) {
    std::span<Neighbour> near = collect(scene, eye, eyes, likely_range);
    if (near.size() < share && likely_range < range) near = collect(scene, eye, eyes, range);
    if (near.size() > share) {
      std::ranges::nth_element(near, near.begin() + static_cast<std::ptrdiff_t>(share),
                               std::less{});
      near = near.first(share);
    }
    for (const Neighbour neighbour : near) choose(neighbour);
  }

  for (const EntityId id : members) is_member_[index(id)] = 0;
  list_chosen();
  return found_;
}

std::span<Neighbour> Neighbourhood::collect(Scene& scene, EntityId eye,
                                            std::span<const EntityId> eyes, std::int64_t range) {
  // Whether one is kept is a coin toss to the processor, so it moves a cursor and is no branch.
  Neighbour* next = seen_.data();
  const EntityId first_eye = eyes.front();
  const EntityId last_eye = eyes.back();

  scene.index().around(
      scene.entities.place(eye), stretched(range), [&](EntityId id, std::int64_t exact) {
        const std::int64_t squared = exact - is_member_[index(id)] * (exact - shrunk(exact));
        *next = {squared, id};
        next += int{squared <= range * range} & int{id != first_eye} & int{id != last_eye};
      });
  return {seen_.data(), next};
}

void Neighbourhood::choose(Neighbour neighbour) {
  std::uint64_t& bits = chosen_bits_[index(neighbour.id) / 64];
  const std::uint64_t bit = std::uint64_t{1} << index(neighbour.id) % 64;
  std::int64_t& distance = chosen_distances_[index(neighbour.id)];

  if ((bits & bit) == 0 || neighbour.squared_distance < distance) {
    distance = neighbour.squared_distance;
  }
  bits |= bit;
}

// Reading the bits back in order is far cheaper than a sort.
void Neighbourhood::list_chosen() {
  found_.clear();
  for (std::size_t word = 0; word < chosen_bits_.size(); ++word) {
    for (auto bits = std::exchange(chosen_bits_[word], 0); bits != 0; bits &= bits - 1) {
      const std::size_t id = word * 64 + std::countr_zero(bits);
      found_.push_back({chosen_distances_[id], static_cast<EntityId>(id)});
    }
  }
}

}  // namespace tickwire
