// Measures how often a client gets updates of nearby players, ranked by their true positions on the
// server.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "tickwire/client.hpp"
#include "world/rules/rules.hpp"
#include "world/shared/game.hpp"

namespace bench {

using CubeClient = tickwire::Client<cubes::Cubes>;

/// The worst values over all monitored clients.
struct WorstStaleness {
  /// The lowest update rate, over one second, at any of the 32 nearest ranks.
  std::optional<double> nearest_updates_per_second;
  /// The longest time without an update, for any entity that is in view or near enough that it
  /// should be.
  tickwire::Duration max_wait{};
};

class FreshnessMonitor {
 public:
  static constexpr std::size_t nearest_count = 32;

  explicit FreshnessMonitor(WorstStaleness& worst) : worst_{worst} {}

  /// Call after each update of the client.
  void update(CubeClient& client, cubes::World& world, tickwire::Duration now);

 private:
  WorstStaleness& worst_;
  std::uint64_t snapshots_ = 0;
  /// When each entity was last updated, or when it came into view if it has had no update.
  std::map<tickwire::EntityId, tickwire::Duration> waiting_since_;
  std::optional<tickwire::Duration> second_began_;
  /// Updates in the current second of the nearest player, the second nearest, and so on.
  std::array<int, nearest_count> nearest_updates_{};
};

}  // namespace bench
