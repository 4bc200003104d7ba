// All clients on the server. admission.cpp lets them in, packet_validation.cpp checks what they
// send, bots.cpp adds bots, and sessions.cpp times them out and removes them.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "net/server/session.hpp"
#include "net/server/spectating.hpp"
#include "tickwire/detail/server_core.hpp"

namespace tickwire {

class Sessions {
 public:
  Sessions(detail::ServerHooks& hooks, ReplicatedState& state, Transport& transport,
           Platform& platform, const Schedule& schedule, const ServerOptions& options,
           const Spectating& spectating);

  /// Throws UsageError, and then changes nothing.
  void reconfigure(const ServerOptions& options);

  void handle(const TransportEvent& event);
  /// Handles a packet if it is a session's pulse or commands, and otherwise returns false. It calls
  /// no hook and changes only that session, so threads may call it at once for different peers.
  bool handle_input(const TransportEvent& event);
  void prefetch_for_input(PeerId peer, std::size_t depth) const;

  /// Appends to `all`, and may be called from a hook.
  std::optional<Seat> add_bot(const detail::PayloadWriter& hello);

  /// Call each once per tick.
  void join_bots();
  void process_handshakes();
  void check_timeouts();
  /// Runs the game's `Input::read` on each new command. Nothing may read a command before that.
  void check_commands();

  /// Removes the sessions that `Session::end` has marked. Must not be called from a hook.
  void remove_ended();
  /// Marks every session to be removed, and refuses all later connections.
  void shut_down(std::string_view reason);

  /// Sorted by id.
  [[nodiscard]] const std::vector<std::unique_ptr<Session>>& all() const { return sessions_; }
  /// For a pass that reads each session's commands. It leaves out bots that `visit` adds.
  template <typename Visit>
  void for_each(Visit visit) const {
    for_each_prefetched(
        0, sessions_.size(),
        [&](std::size_t index, std::size_t depth) { sessions_[index]->prefetch_commands(depth); },
        [&](std::size_t index) { visit(*sessions_[index]); });
  }
  [[nodiscard]] Session* find(ClientId id) const;
  [[nodiscard]] std::span<const Seat> seats_in_play() const { return seats_in_play_; }
  [[nodiscard]] std::uint32_t players_joined() const { return players_joined_; }
  /// How many sessions have this role, with or without those that are away.
  [[nodiscard]] int count(Session::Role role, bool include_away = true) const;
  [[nodiscard]] const RefusalCounts& refusals() const { return handshakes_.refusals(); }

 private:
  using QueuedHello = HandshakeQueue::QueuedHello;

  struct JoiningBot {
    Seat seat;
    SharedPacket hello;
  };

  // packet_validation.cpp
  void handle_packet(const TransportEvent& event);
  void handle_pulse(Session& session, wire::Pulse::Reader pulse, Time arrived) const;
  void handle_message(Session& session, wire::ToServer::Reader message, Time arrived);
  void handle_commands(Session& session, wire::Commands::Reader batch) const;
  void handle_blob_acknowledgement(const TransportEvent& event);
  void reject_peer(PeerId peer, std::string_view fault);

  // admission.cpp
  void queue_hello(PeerId peer, Bytes packet);
  void handle_hello(QueuedHello& queued, wire::Hello::Reader hello);
  [[nodiscard]] Session* find_by_token(wire::Hello::Reader hello) const;
  /// Returns a reason to refuse a player or a partner, from the server's limits or the game.
  std::optional<DisconnectReason> check_admission(const Applicant& who,
                                                  detail::PayloadReader hello);
  std::optional<DisconnectReason> check_admission_without_player(const Applicant& who,
                                                                 detail::PayloadReader hello);
  std::optional<DisconnectReason> check_spectator_admission(const Applicant& who,
                                                            detail::PayloadReader hello);
  [[nodiscard]] std::optional<DisconnectReason> check_join_rate(const Applicant& who) const;
  Session& add_session(Session::Role role, const TokenHash& token);
  void open_session(const QueuedHello& queued, wire::Hello::Reader hello);
  void resume(Session& session, const QueuedHello& queued, wire::Hello::Reader hello);
  void attach_connection(Session& session, const QueuedHello& queued, EntityId player);
  [[nodiscard]] Tick least_loaded_phase() const;
  void add_seat(Session& session, EntityId id, detail::PayloadReader hello);
  void add_partner(Session& session, detail::PayloadReader hello);

  // sessions.cpp
  void detach_connection(Session& session);
  void remove_last_seat(Session& session, Departure why);
  void mark_away(Session& session);

  [[nodiscard]] bool full() const {
    return std::ssize(seats_in_play_) + std::ssize(joining_bots_) + (player_joining_ ? 1 : 0) >=
           max_players_;
  }
  [[nodiscard]] Time now() const { return schedule_.time_of(state_.tick); }

  detail::ServerHooks& hooks_;
  ReplicatedState& state_;
  Transport& transport_;
  Schedule schedule_;
  int max_players_;
  int max_spectators_;
  const Spectating& spectating_;
  AddressLimits join_limits_;
  HandshakeQueue handshakes_;
  std::optional<DisconnectReason> shutdown_;

  std::vector<std::unique_ptr<Session>> sessions_;
  std::vector<Session*> by_peer_ = std::vector<Session*>(max_peers);
  std::map<TokenHash, Session*> by_token_;
  std::vector<Seat> seats_in_play_;
  std::uint32_t players_joined_ = 0;
  std::deque<JoiningBot> joining_bots_;
  /// The game's `join` is running for a client's player, who is not yet in `seats_in_play_`.
  bool player_joining_ = false;
  std::uint64_t last_client_ = 0;
};

}  // namespace tickwire
