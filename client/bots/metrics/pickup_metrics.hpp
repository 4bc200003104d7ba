// Report keys pickups.*: checks that each pickup goes to only one player. This reads the server's
// world, since no client can see enough.
#pragma once

#include <span>
#include <vector>

#include "tickwire/lab_types.hpp"
#include "world/shared/records.hpp"

namespace bots {

class PickupMetrics {
 public:
  struct PlayerState {
    cubes::EntityId id{};
    cubes::Player player;
  };

  /// Call with the server's state after each tick.
  void record_tick(std::vector<PlayerState> players, std::span<const cubes::Sighting> entities,
                   tickwire::Meter& meter);

 private:
  void count_pickup(const cubes::Entity& pickup, std::span<const cubes::Sighting> gone,
                    std::span<const PlayerState> players, tickwire::Meter& meter) const;

  std::vector<PlayerState> last_players_;
  /// Pickups and living enemies, sorted by id.
  std::vector<cubes::Sighting> last_present_;
};

}  // namespace bots
