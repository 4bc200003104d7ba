#include "net/server/body_sender.hpp"

#include <algorithm>
#include <cmath>

#include "net/base/limits.hpp"
#include "net/transport/limits.hpp"
#include "net/wire/delta_words.hpp"

namespace tickwire {
namespace {

// A member counts as this much nearer, so that bodies do not flicker in and out of the set.
constexpr double member_distance_factor = 0.8;
// After a body has left the set. It covers the longest rewind and the longest blend.
constexpr std::chrono::seconds member_lifetime{3};

// What is left of a datagram after the envelope, the client's own records at their largest, and
// the least that entities and patches need.
std::size_t max_set_bytes(const detail::GameInfo& game) {
  constexpr std::size_t other_bytes = 460;
  const std::size_t own_words = max_seats * game.player_words + game.status_words;
  return max_unreliable_bytes(Protocol::encrypted) - other_bytes -
         own_words * max_packed_word_bytes;
}

}  // namespace

std::size_t max_bodies_in_snapshot(const detail::GameInfo& game) {
  const std::size_t bytes = max_set_bytes(game);
  const std::size_t room = bytes - std::min(bytes, packed_set_overhead(*game.physics));
  return std::min(room / packed_body_bytes(*game.physics), max_predicted_bodies);
}

std::size_t BodySender::choose(const ReplicatedState& state,
                               const std::vector<OfferedBody>& offered, const View& view,
                               BodySet& set) {
  const detail::PhysicsInfo& physics = *state.game.physics;
  const std::size_t max_bytes = max_set_bytes(state.game);

  // A typical body packs to half of its largest size, which is enough for congestion control.
  const std::size_t limit = std::min(max_bodies_in_snapshot(state.game),
                                     2 * view.budget_bytes / packed_body_bytes(physics));

  if (!declined_) {
    for (const OfferedBody* const body : nearest(state.entities, offered, view, limit)) {
      set.bodies.push_back(*body);
    }
    std::ranges::sort(set.bodies, {}, &KnownBody::id);
  }

  std::size_t bytes = packed_bytes(set, physics);
  for (std::size_t known = max_known_controls; bytes > max_bytes; known /= 2) {
    if (known == 0) set = {};
    for (KnownBody& body : set.bodies) body.controls.resize(std::min(body.controls.size(), known));
    bytes = packed_bytes(set, physics);
  }
  record_members(set, state.tick, TickRate{state.game.tick_rate}.whole_ticks(member_lifetime));
  visible_before_.assign(view.visible.begin(), view.visible.end());
  return bytes;
}

std::vector<const OfferedBody*> BodySender::nearest(const EntityStore& entities,
                                                    const std::vector<OfferedBody>& offered,
                                                    const View& view, std::size_t limit) const {
  std::vector<EntityId> current;
  for (const Member& member : members_) {
    if (member.left == never) current.push_back(member.id);
  }
  std::ranges::sort(current);

  // Each distance is a fraction of the body's own range. All three lists are in order of id.
  std::vector<std::pair<double, const OfferedBody*>> ranked;
  ranked.reserve(view.visible.size());
  auto body = offered.begin();
  auto member = current.begin();
  for (const EntityId id : view.visible) {
    if (body != offered.end() && body->id < id) ++body;
    if (body != offered.end() && body->id < id) {
      body = std::ranges::lower_bound(body, offered.end(), id, {}, &OfferedBody::id);
    }
    if (body == offered.end() || body->id != id || body->range <= 0) continue;

    const Place place = entities.place(id);
    double distance = std::numeric_limits<double>::max();
    for (const Viewer& viewer : view.viewers) {
      if (viewer.place.space != place.space) continue;
      const double dx = static_cast<double>(place.x) - viewer.place.x;
      const double dy = static_cast<double>(place.y) - viewer.place.y;
      distance = std::min(distance, std::sqrt(dx * dx + dy * dy) / body->range);
    }
    while (member != current.end() && *member < id) ++member;
    if (member != current.end() && *member == id) distance *= member_distance_factor;
    if (distance <= 1) ranked.emplace_back(distance, &*body);
  }

  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(limit, ranked.size()));
  std::ranges::partial_sort(ranked, end);
  std::vector<const OfferedBody*> bodies;
  for (auto next = ranked.begin(); next != end; ++next) bodies.push_back(next->second);
  return bodies;
}

bool BodySender::is_member(EntityId id) const {
  return std::ranges::any_of(
      members_, [id](const Member& member) { return member.id == id && member.left == never; });
}

void BodySender::record_members(const BodySet& set, Tick now, Tick lifetime) {
  for (Member& member : members_) {
    if (member.left == never && find_by_id(set.bodies, member.id) == nullptr) member.left = now;
  }
  std::erase_if(members_, [&](const Member& member) { return member.left < now - lifetime; });
  for (const KnownBody& body : set.bodies) {
    if (!is_member(body.id))
      members_.push_back(
          {body.id, now, never, std::ranges::binary_search(visible_before_, body.id)});
  }
}

ViewTime BodySender::drawn_time(EntityId id, ViewTime seen, ViewTime present,
                                const detail::GameInfo& game) const {
  double weight = 0;
  for (const Member& member : members_) {
    if (member.id != id) continue;
    const double gap = static_cast<double>(present - seen) / view_time_per_tick;
    const double length = blend_ticks(gap, TickRate{game.tick_rate});
    // A blend starts when its snapshot arrives, at least one snapshot ahead of the view.
    const Tick arrived = seen / view_time_per_tick + game.tick_rate / game.snapshot_rate;
    const auto progress = [&](Tick start) {
      return std::clamp(static_cast<double>(arrived - start) / length, 0.0, 1.0);
    };
    weight += member.blends_in ? progress(member.entered) : 1;
    if (member.left != never) weight -= progress(member.left);
  }
  return seen + std::llround(std::clamp(weight, 0.0, 1.0) * static_cast<double>(present - seen));
}

}  // namespace tickwire
