#include "sim_tests/bench/virtual/freshness.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "net/base/inspection.hpp"
#include "net/wire/table.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;
using tickwire::Duration;
using tickwire::EntityId;

// A view holds 255 entities, but has hysteresis at its edge, so only this many are certain.
constexpr std::size_t surely_in_view = 160;

std::vector<EntityId> nearest_first(cubes::World& world, EntityId self) {
  const cubes::Point here = world.player(self).at;
  std::vector<std::pair<std::int64_t, EntityId>> others;
  for (const tickwire::Seat seat : world.seats()) {
    const cubes::Point there = world.player(seat.id).at;
    const std::int64_t dx = there.x - here.x;
    const std::int64_t dz = there.z - here.z;
    if (seat.id != self) others.emplace_back(dx * dx + dz * dz, seat.id);
  }
  std::ranges::sort(others);

  std::vector<EntityId> ids(std::min(others.size(), surely_in_view));
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = others[i].second;
  return ids;
}

}  // namespace

void FreshnessMonitor::update(CubeClient& client, cubes::World& world, Duration now) {
  const std::uint64_t snapshots = client.stats().snapshots;
  if (std::exchange(snapshots_, snapshots) == snapshots) return;
  const tickwire::InspectableClient& core = tickwire::inspect(client);
  const auto updated = [&](EntityId id) { return core.in_newest_snapshot(id); };

  std::vector<EntityId> in_view = nearest_first(world, client.id());
  for (std::size_t rank = 0; rank < std::min(in_view.size(), nearest_count); ++rank) {
    if (second_began_ && updated(in_view[rank])) ++nearest_updates_.at(rank);
  }
  if (const Duration length = now - second_began_.value_or(now); length >= 1s) {
    const double rate = std::ranges::min(std::exchange(nearest_updates_, {})) / (length / 1.0s);
    worst_.nearest_updates_per_second =
        std::min(worst_.nearest_updates_per_second.value_or(rate), rate);
    second_began_.reset();
  }
  if (!second_began_) second_began_ = now;

  const std::vector<EntityId>& known = core.newest_entities().ids;
  in_view.insert(in_view.end(), known.begin(), known.end());
  const auto before = std::exchange(waiting_since_, {});
  for (const EntityId id : in_view) {
    const auto found = before.find(id);
    const Duration since = found == before.end() ? now : found->second;
    worst_.max_wait = std::max(worst_.max_wait, now - since);
    waiting_since_[id] = updated(id) ? now : since;
  }
}

}  // namespace bench
