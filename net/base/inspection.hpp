// What the lab and the tests may see of the cores, beyond what a game can.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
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
  /// A tick on which a player who has sent commands had none.
  virtual void starved(EntityId player) = 0;
};

struct ReceivedSnapshot {
  std::size_t bytes = 0;
  /// Those whose record differs from the one before.
  int moving_entities = 0;
  /// How many were due, at the game's full rate, since the one before.
  Tick missed = 0;
};

class ClientProbe {
 public:
  virtual ~ClientProbe() = default;

  virtual void command_made(CommandNumber number) = 0;
  virtual void snapshot_received(const ReceivedSnapshot& snapshot) = 0;
  /// In the game's units. 0 when only a patch differed.
  virtual void corrected(double size) = 0;
};

/// The moving entities in one frame.
struct InterpolationStats {
  /// The server time that the frame aims to show, in ticks.
  double shown_tick = 0;
  /// How many have a newer sample to blend towards.
  int blending = 0;
  /// For each that has none, the tick of its newest sample.
  std::vector<Tick> stalled_at;
};

/// Records by rising id, lying end to end.
struct Table;

class InspectableClient : public detail::ClientCore {
 public:
  /// The probe must outlive the client.
  virtual void set_probe(ClientProbe* probe) = 0;

  /// Makes no more commands, but goes on delivering those made.
  virtual void freeze_input() = 0;

  /// How many connections it has tried to open.
  [[nodiscard]] virtual std::uint64_t dials() const = 0;
  /// How many should have come since the newest one. Needs one to have come.
  [[nodiscard]] virtual Tick overdue_snapshots() const = 0;

  /// Cheats: shows, and stamps its commands with, a moment that much older than it should.
  virtual void lag_view(Duration extra) = 0;

  /// For a frame drawn now. Valid until the next call.
  virtual const InterpolationStats& interpolation_stats() = 0;

  /// The newest known record of each entity in view.
  [[nodiscard]] virtual const Table& newest_entities() const = 0;
  /// False if the entity was deferred, or is not in view.
  [[nodiscard]] virtual bool in_newest_snapshot(EntityId id) const = 0;
};

class InspectableServer : public detail::ServerCore {
 public:
  /// The probe must outlive the server.
  virtual void set_probe(ServerProbe* probe) = 0;

  /// Only commands change the world from now on: no `step`, and no neutral steps.
  virtual void freeze_world() = 0;

  /// When a tick is or was due, on the server's clock.
  [[nodiscard]] virtual Time time_of(Tick tick) const = 0;

  /// Of every player, entity and patch.
  [[nodiscard]] virtual std::uint64_t world_hash() = 0;

  /// The first way in which the client's predicted players, or the entities and patches in its
  /// view, differ from the server's.
  [[nodiscard]] virtual std::optional<std::string> disagreement(InspectableClient& client) = 0;
};

/// Every core is inspectable. Only the typed skins do not know it.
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
