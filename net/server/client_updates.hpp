// Sends each client what is due on a tick: its snapshot, details and messages, and then blobs with
// the bandwidth that is left.
//
// A client's update has three steps. `prepare` calls the game's hooks, and `transmit` uses the
// socket, so both run on the caller's thread. `encode` runs on any thread: it changes only its own
// session and connection.
#pragma once

#include "net/platform/worker_pool.hpp"
#include "net/server/overload_control.hpp"
#include "net/server/sessions.hpp"
#include "net/server/shared_bodies.hpp"
#include "net/server/spectating.hpp"

namespace tickwire {

class ClientUpdates {
 public:
  ClientUpdates(detail::ServerHooks& hooks, ReplicatedState& state, const SharedBodies& shared,
                Spectating& spectating, Transport& transport, WorkerPool& workers, Time now)
      : hooks_{hooks},
        state_{state},
        shared_{shared},
        spectating_{spectating},
        transport_{transport},
        workers_{workers},
        overload_{state.game.snapshot_rate, now} {}

  /// Call once the state has recorded a tick.
  void send(const Sessions& sessions, Time now);

  OverloadControl& overload() { return overload_; }
  /// Sets the members that describe snapshots.
  void report(ServerStats& stats) const;

 private:
  /// One client's update on this tick.
  struct Update {
    Session* session = nullptr;
    /// Empty for a bot.
    std::optional<PeerId> peer;
    /// False for a bot, and while earlier snapshots are overdue.
    bool has_snapshot = false;
    std::vector<Viewer> viewers;
    Table players;
    Table status;
    PeerDatagrams datagrams;
  };

  /// Returns false if there is nothing more to do for the session.
  bool prepare(Session& session, Update& update);
  bool shed(Session& session);
  void gather_viewers(Update& update);
  void gather_spectator_viewpoint(Update& update);
  void gather_own_records(Update& update);

  void prefetch_for_encode(const Update& update, std::size_t depth) const;
  void encode(Update& update, Time now) const;
  void update_interest(const Update& update) const;
  void queue_details(const Update& update) const;
  /// Returns their packed size.
  std::size_t choose_bodies(const Update& update, BodySet& bodies) const;
  void queue_messages(Session& session) const;
  void queue_snapshot(const Update& update, Time now) const;
  [[nodiscard]] bool wants_fewer_pulses(const Session& session, Time now) const;
  [[nodiscard]] ReplicatedState& state_for(const Session& session) const;

  void transmit(const Update& update);
  void send_blobs(const Sessions& sessions, double share, Time now);

  detail::ServerHooks& hooks_;
  ReplicatedState& state_;
  const SharedBodies& shared_;
  Spectating& spectating_;
  Transport& transport_;
  WorkerPool& workers_;
  OverloadControl overload_;
  bool large_ = false;
  std::uint64_t snapshots_ = 0;
  std::uint64_t shed_snapshots_ = 0;
  /// Reused for each round of clients.
  std::vector<Update> updates_;
};

}  // namespace tickwire
