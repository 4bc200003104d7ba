#include "replication/view.hpp"

#include <algorithm>

#include "session/limits.hpp"

namespace tickwire {
namespace {

// Ranking costs far more than a snapshot, and who is near changes slowly.
constexpr int rankings_per_second = 4;
constexpr std::int64_t least_weight = 4;
constexpr std::int64_t most_weight = 32;

struct Candidate {
  std::int64_t squared_distance = 0;
  EntityId id{};

  friend auto operator<=>(const Candidate&, const Candidate&) = default;
};

// Members count as this much nearer, so that nothing flickers at the edge of the range or of a
// crowd.
constexpr std::int64_t stretched(std::int64_t range) {
  return range + range / 8;
}
constexpr std::int64_t shrunk(std::int64_t squared_distance) {
  return squared_distance * 64 / 81;
}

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
  } else {
    std::erase_if(members_, [&](Member member) { return !scene.entities.in_play(member.id); });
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
    if (near || std::ranges::binary_search(members_, seen->id, {}, &Member::id)) return true;
  }
  return false;
}

void View::rank(Scene& scene, std::span<const EntityId> eyes) {
  thread_local std::vector<Candidate> candidates;
  thread_local std::vector<Member> previous;
  thread_local std::vector<std::uint8_t> is_member;

  is_member.resize(std::max(is_member.size(), scene.entities.id_limit()));
  for (const Member member : members_) is_member[static_cast<std::size_t>(member.id)] = 1;

  const std::int64_t range = scene.game.view_range;
  const std::size_t share = max_entities_in_view / eyes.size();
  candidates.clear();
  for (const EntityId eye : eyes) {
    const auto first = std::ssize(candidates);
    scene.index().around(
        scene.entities.place(eye), stretched(range), [&](EntityId id, auto squared) {
          if (is_member[static_cast<std::size_t>(id)] != 0) squared = shrunk(squared);
          if (squared <= range * range && id != eyes.front() && id != eyes.back()) {
            candidates.push_back({squared, id});
          }
        });

    // Each seat has its own share, so that one in a crowd does not blind the other.
    if (candidates.size() - first > share) {
      const auto end = candidates.begin() + first + static_cast<std::ptrdiff_t>(share);
      std::nth_element(candidates.begin() + first, end, candidates.end());
      candidates.erase(end, candidates.end());
    }
  }
  for (const Member member : members_) is_member[static_cast<std::size_t>(member.id)] = 0;

  std::ranges::sort(candidates, [](Candidate a, Candidate b) {
    return a.id != b.id ? a.id < b.id : a.squared_distance < b.squared_distance;
  });
  std::int64_t furthest = 0;
  for (const Candidate candidate : candidates) {
    furthest = std::max(furthest, candidate.squared_distance);
  }

  previous = members_;
  members_.clear();
  auto old = previous.begin();
  for (const Candidate candidate : candidates) {
    if (!members_.empty() && members_.back().id == candidate.id) continue;
    while (old != previous.end() && old->id < candidate.id) ++old;

    Member member = old != previous.end() && old->id == candidate.id ? *old : Member{candidate.id};
    member.weight = static_cast<std::uint16_t>(std::clamp(
        least_weight * furthest / (candidate.squared_distance + 1), least_weight, most_weight));
    members_.push_back(member);
  }
}

}  // namespace tickwire
