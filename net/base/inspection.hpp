// Hooks that let the lab and the tests observe and control the server and client cores.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "net/base/ticks.hpp"
#include "tickwire/detail/client_core.hpp"
#include "tickwire/detail/observer.hpp"
#include "tickwire/detail/server_core.hpp"

namespace tickwire {

class ServerProbe {
 public:
  virtual ~ServerProbe() = default;

  /// `player` is the first seat's id, which the client knows too.
  virtual void command_applied(EntityId player, CommandNumber number) = 0;
  virtual void command_skipped(EntityId player, CommandNumber number) = 0;
  /// Called for each tick on which a player's command queue is empty, after the first command.
  virtual void starved(EntityId player) = 0;
  /// Called once, with the text of the warning, when the game misuses the World.
  virtual void game_mistake(std::string_view /*text*/) {}
};

struct ReceivedSnapshot {
  std::size_t bytes = 0;
  /// Entities whose record differs from their previous one. Empty for a light client.
  std::optional<int> moving_entities;
  /// Snapshots missed since the previous one, at the game's full snapshot rate.
  Tick missed = 0;
  /// Set if the snapshot echoes one of the client's pulses.
  std::optional<Duration> round_trip;
};

class ClientProbe {
 public:
  virtual ~ClientProbe() = default;

  virtual void command_made(CommandNumber number) = 0;
  virtual void snapshot_received(const ReceivedSnapshot& snapshot) = 0;
  /// `size` is in the game's units. It is 0 when only a patch differed.
  virtual void corrected(double size) = 0;
};

/// Describes the moving entities in one frame.
struct InterpolationStats {
  /// The server time that the frame aims to show, in ticks.
  double shown_tick = 0;
  /// How many entities have a newer sample to blend towards.
  int blending = 0;
  /// For each entity that has no newer sample, the tick of its newest one.
  std::vector<Tick> stalled_at;
};

/// Defined in net/wire/table.hpp.
struct Table;

class InspectableClient : public detail::ClientCore {
 public:
  /// The probe must outlive the client.
  virtual void set_probe(ClientProbe* probe) = 0;

  /// Stops making commands, but goes on delivering those already made.
  virtual void freeze_input() = 0;

  /// Call before the first update. The client then sends what any other does, but predicts nothing
  /// and decodes no entities. Its players are those of the newest snapshot.
  virtual void make_light() = 0;

  /// How many connections it has tried to open.
  [[nodiscard]] virtual std::uint64_t connect_attempts() const = 0;
  /// How many snapshots should have arrived since the newest one. Call it only after the first.
  [[nodiscard]] virtual Tick overdue_snapshots() const = 0;

  /// Simulates a cheat: the view, and the view time in each command, lag by `extra` more.
  virtual void lag_view(Duration extra) = 0;

  /// For a frame drawn now. Valid until the next call.
  virtual const InterpolationStats& interpolation_stats() = 0;

  /// The newest known record of each entity in view.
  [[nodiscard]] virtual const Table& newest_entities() const = 0;
  /// False if the entity was deferred, or is not in view.
  [[nodiscard]] virtual bool in_newest_snapshot(EntityId id) const = 0;
};

class WorkerPool;

class InspectableServer : public detail::ServerCore {
 public:
  /// The probe must outlive the server.
  virtual void set_probe(ServerProbe* probe) = 0;

  /// From now on only commands change the world: there is no `step`, and no move with neutral
  /// input.
  virtual void freeze_world() = 0;

  /// When a tick is or was due, on the server's clock.
  [[nodiscard]] virtual Time time_of(Tick tick) const = 0;

  [[nodiscard]] virtual const WorkerPool& workers() const = 0;

  /// A hash of every player, entity and patch.
  [[nodiscard]] virtual std::uint64_t world_hash() = 0;

  /// The first way in which the client's predicted players, or the entities and patches in its
  /// view, differ from the server's.
  [[nodiscard]] virtual std::optional<std::string> disagreement(InspectableClient& client) = 0;
};

/// Every core implements these interfaces. The typed Server and Client hold only the base class.
inline InspectableServer& inspect(detail::ServerCore& core) {
  return static_cast<InspectableServer&>(core);
}
inline InspectableClient& inspect(detail::ClientCore& core) {
  return static_cast<InspectableClient&>(core);
}

/// For a Server or a Client.
template <typename End>
  requires(!std::is_polymorphic_v<End>)
auto& inspect(const End& end) {
  return inspect(detail::TestAccess::core(end));
}

}  // namespace tickwire
