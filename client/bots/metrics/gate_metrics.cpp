#include "client/bots/metrics/gate_metrics.hpp"

#include <algorithm>

namespace bots {
namespace {

using namespace cubes;

// More than an entity moves to catch up after half a second without snapshots, and less than any
// gate teleports it.
constexpr Fixed max_frame_distance = 4 * tile_side;

}  // namespace

void GateMetrics::on_frame(const Client& client) {
  record_frame({client.id(), client.body()}, client.entities());
}

void GateMetrics::record_frame(const Sighting& own, std::vector<Sighting> others) {
  if (!last_frame_.empty() && last_frame_.back().entity.land != own.entity.land) {
    count("gates.taken");
  }

  others.push_back(own);
  for (const auto& [id, entity] : others) {
    if (entity.land != own.entity.land) count("gates.wrong_land");

    const auto before = std::ranges::find(last_frame_, id, &Sighting::id);
    if (before != last_frame_.end() && before->entity.warp == entity.warp &&
        !within(before->entity.at, entity.at, max_frame_distance)) {
      count("gates.slides");
    }
  }
  last_frame_ = std::move(others);
}

}  // namespace bots
