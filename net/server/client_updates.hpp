// Sends each client what is due on a tick: its snapshot, details and messages, and then blobs with
// the bandwidth that is left.
#pragma once

#include "net/server/overload_control.hpp"
#include "net/server/sessions.hpp"
#include "net/server/shared_bodies.hpp"
#include "net/server/spectating.hpp"

namespace tickwire {

class ClientUpdates {
 public:
  ClientUpdates(detail::ServerHooks& hooks, ReplicatedState& state, const SharedBodies& shared,
                Spectating& spectating, Transport& transport, Time now)
      : hooks_{hooks},
        state_{state},
        shared_{shared},
        spectating_{spectating},
        transport_{transport},
        overload_{state.game.snapshot_rate, now} {}

  /// Call once the state has recorded a tick.
  void send(const Sessions& sessions, Time now);

  OverloadControl& overload() { return overload_; }
  /// Sets the members that describe snapshots.
  void report(ServerStats& stats) const;

 private:
  void update(Session& session, Time now);
  void gather_viewers(Session& session);
  void gather_spectator_viewpoint(Session& session);
  void gather_own_records(const Session& session);
  void gather_bodies(Session& session);
  void queue_details(Session& session, const ReplicatedState& state);
  void send_snapshot(Session& session, ReplicatedState& state, Time now);
  void send_blobs(const Sessions& sessions, double share, Time now);

  detail::ServerHooks& hooks_;
  ReplicatedState& state_;
  const SharedBodies& shared_;
  Spectating& spectating_;
  Transport& transport_;
  OverloadControl overload_;
  std::uint64_t snapshots_ = 0;
  std::uint64_t shed_snapshots_ = 0;

  /// These describe the session that is being updated.
  std::vector<Viewer> viewers_;
  Table players_;
  Table status_;
  BodySet bodies_;
};

}  // namespace tickwire
