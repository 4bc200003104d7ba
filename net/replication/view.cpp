#include "replication/view.hpp"

#include <algorithm>
#include <utility>

#include "replication/neighbourhood.hpp"
#include "session/limits.hpp"

namespace tickwire {
namespace {

// Ranking costs far more than a snapshot, and who is near changes slowly.
constexpr int rankings_per_second = 4;
constexpr std::int64_t least_weight = 4;
constexpr std::int64_t most_weight = 32;

}  // namespace

bool within(Place a, Place b, std::int64_t range) {
  const std::int64_t dx = std::abs(std::int64_t{a.x} - b.x);
  const std::int64_t dy = std::abs(std::int64_t{a.y} - b.y);
  return a.space == b.space && dx <= range && dy <= range && dx * dx + dy * dy <= range * range;
}

void View::update(Scene& scene, std::span<const EntityId> eyes) {
  if (scene.tick >= next_ranking_ || disturbed(scene, eyes)) {
    rank(scene, eyes);
    // Offset by id, or clients that joined together would rank on the same tick for ever.
    const Tick interval = scene.game.tick_rate / rankings_per_second;
    const Tick offset = static_cast<Tick>(eyes.front());
    next_ranking_ = scene.tick + interval - (scene.tick + offset) % interval;
  } else if (scene.entities.any_gone_since(updated_)) {
    forget_gone(scene.entities);
  }
  updated_ = scene.tick;
}

bool View::disturbed(const Scene& scene, std::span<const EntityId> eyes) const {
  const EntityStore& entities = scene.entities;
  const auto& appearances = entities.appearances();

  for (auto seen = appearances.rbegin(); seen != appearances.rend(); ++seen) {
    if (seen->tick <= updated_) break;
    const bool near = std::ranges::any_of(eyes, [&](EntityId eye) {
      return within(entities.place(eye), entities.place(seen->id), scene.game.view_range);
    });
    if (near || std::ranges::binary_search(ids_, seen->id)) return true;
  }
  return false;
}

void View::forget_gone(const EntityStore& entities) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < ids_.size(); ++row) {
    if (!entities.in_play(ids_[row])) continue;
    ids_[kept] = ids_[row];
    members_[kept++] = members_[row];
  }
  ids_.resize(kept);
  members_.resize(kept);
}

std::span<View::Member> View::members() {
  if (std::exchange(all_sent_, false)) {
    for (Member& member : members_) member = {.weight = member.weight, .announced = true};
  }
  return members_;
}

void View::rank(Scene& scene, std::span<const EntityId> eyes) {
  thread_local Neighbourhood neighbourhood;
  thread_local std::vector<EntityId> old_ids;
  thread_local std::vector<Member> old_members;
  old_ids = ids_;
  const std::span<const Member> current = members();
  old_members.assign(current.begin(), current.end());

  const std::span<const Neighbour> nearest = neighbourhood.find(scene, eyes, ids_, full_within_);
  std::int64_t furthest = 0;
  for (const Neighbour one : nearest) furthest = std::max(furthest, one.squared_distance);
  full_within_ = nearest.size() == max_entities_in_view ? std::optional{furthest} : std::nullopt;

  ids_.resize(nearest.size());
  members_.resize(nearest.size());
  std::size_t old = 0;
  for (std::size_t row = 0; row < nearest.size(); ++row) {
    const auto [squared_distance, id] = nearest[row];
    while (old < old_ids.size() && old_ids[old] < id) ++old;

    ids_[row] = id;
    members_[row] = old < old_ids.size() && old_ids[old] == id ? old_members[old] : Member{};
    members_[row].weight = static_cast<std::uint16_t>(
        std::clamp(least_weight * furthest / (squared_distance + 1), least_weight, most_weight));
  }
}

}  // namespace tickwire
