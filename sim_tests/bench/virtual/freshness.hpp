// How often one client hears of those around it, judged by where the server really has them.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "tickwire/client.hpp"
#include "world/rules/rules.hpp"
#include "world/shared/game.hpp"

namespace bench {

using CubeClient = tickwire::Client<cubes::Cubes>;

/// The worst that any watched client saw.
struct Freshness {
  /// Over one second, for the one of the 32 nearest places that got the fewest.
  std::optional<double> nearest_updates_per_second;
  /// Of any entity in a client's view, or so near that it should be.
  tickwire::Duration max_wait{};
};

class FreshnessMonitor {
 public:
  static constexpr std::size_t nearest_count = 32;

  explicit FreshnessMonitor(Freshness& worst) : worst_{worst} {}

  /// After each update of the client.
  void update(CubeClient& client, cubes::World& world, tickwire::Duration now);

 private:
  Freshness& worst_;
  std::uint64_t snapshots_ = 0;
  /// When each entity was last updated, or else came into view.
  std::map<tickwire::EntityId, tickwire::Duration> waiting_since_;
  std::optional<tickwire::Duration> second_began_;
  /// Of whoever was nearest, second nearest, and so on.
  std::array<int, nearest_count> nearest_updates_{};
};

}  // namespace bench
