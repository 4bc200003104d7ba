// The keys pickups.*: whether each pickup goes to one player alone. No client can see that.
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

  /// The world after each tick.
  void record_tick(std::vector<PlayerState> players, std::span<const cubes::Sighting> entities,
                   tickwire::Meter& meter);

 private:
  void count_pickup(const cubes::Entity& pickup, std::span<const cubes::Sighting> gone,
                    std::span<const PlayerState> players, tickwire::Meter& meter) const;

  std::vector<PlayerState> last_players_;
  /// Pickups and living enemies, by id.
  std::vector<cubes::Sighting> last_present_;
};

}  // namespace bots
