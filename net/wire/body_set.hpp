// The shared bodies of one snapshot. This file encodes and decodes them.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "net/base/ticks.hpp"
#include "net/wire/packing.hpp"
#include "tickwire/detail/physics_core.hpp"

namespace tickwire {

struct KnownBody {
  EntityId id{};
  detail::BodyWords body{};
  /// For a player: the Controls of the snapshot's tick, then those that the server has queued.
  /// Empty for any other body.
  std::vector<detail::ControlsWords> controls{};

  friend bool operator==(const KnownBody&, const KnownBody&) = default;
};

struct BodySet {
  /// In order of id.
  std::vector<KnownBody> bodies{};
  /// For each seat, the ids of the next bodies that it spawns.
  std::array<std::vector<EntityId>, max_seats> spawn_ids{};

  [[nodiscard]] bool empty() const {
    return bodies.empty() && spawn_ids[0].empty() && spawn_ids[1].empty();
  }

  friend bool operator==(const BodySet&, const BodySet&) = default;
};

/// How long a client blends a body into or out of its set, when its predicted timeline is `gap`
/// ticks ahead of the interpolated one. A body that blends out then seems to move at half its
/// speed, and never backwards.
inline double blend_ticks(double gap, TickRate rate) {
  return std::max(2 * gap, rate.ticks(std::chrono::milliseconds{200}));
}

/// Null unless `sorted` has an element with this id.
template <typename Sorted>
auto* find_by_id(Sorted& sorted, EntityId id) {
  const auto found =
      std::ranges::lower_bound(sorted, id, {}, [](const auto& element) { return element.id; });
  return found != sorted.end() && found->id == id ? &*found : nullptr;
}

/// Upper bounds on the packed size: of a set without its bodies, of one body with one Controls
/// record, and of a whole set. An empty set takes none.
std::size_t packed_set_overhead(const detail::PhysicsInfo& physics);
std::size_t packed_body_bytes(const detail::PhysicsInfo& physics);
std::size_t packed_bytes(const BodySet& set, const detail::PhysicsInfo& physics);

/// Starts a snapshot that holds `set`. `physics` may be null if the set is empty.
wire::Snapshot::Builder init_snapshot(Packer& packer, const BodySet& set,
                                      const detail::PhysicsInfo* physics);

/// Throws BadMessage.
BodySet read_body_set(wire::Bodies::Reader from, const detail::PhysicsInfo& physics);

}  // namespace tickwire
