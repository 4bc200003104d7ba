// Who is on the server: admits clients, takes what they send, and lets them go.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "net/server/session.hpp"
#include "tickwire/detail/server_core.hpp"

namespace tickwire {

class Sessions {
 public:
  struct Dependencies {
    detail::ServerHooks& hooks;
    ReplicatedState& state;
    Transport& transport;
    Platform& platform;
  };

  Sessions(Dependencies dependencies, const Schedule& schedule, const ServerOptions& options);

  void handle(const TransportEvent& event);

  /// Each once a tick.
  void process_handshakes();
  void check_timeouts();
  /// Ends the doomed. Not while a hook is running.
  void remove_ended();
  /// Dooms every session, and turns away whoever comes later.
  void shut_down(std::string_view reason);

  /// By rising id.
  [[nodiscard]] const std::vector<std::unique_ptr<Session>>& all() const { return sessions_; }
  [[nodiscard]] Session* find(ClientId id) const;
  [[nodiscard]] std::span<const Seat> seats_in_play() const { return seats_in_play_; }
  [[nodiscard]] const RefusalCounts& refusals() const { return handshakes_.refusals(); }

 private:
  void queue_hello(PeerId peer, Bytes packet);
  void handle_hello(PeerId peer, wire::Hello::Reader hello);
  [[nodiscard]] Session* find_by_token(wire::Hello::Reader hello) const;
  std::optional<DisconnectReason> check_admission(const Applicant& who,
                                                  detail::PayloadReader hello);
  void open_session(PeerId peer, wire::Hello::Reader hello);
  void resume(Session& session, PeerId peer, wire::Hello::Reader hello);
  void attach_connection(Session& session, PeerId peer, EntityId player);
  void detach_connection(Session& session);

  void add_seat(Session& session, EntityId id, detail::PayloadReader hello);
  void remove_last_seat(Session& session, Departure why);
  void add_partner(Session& session, detail::PayloadReader hello);
  void mark_away(Session& session);
  [[nodiscard]] Tick least_loaded_phase() const;
  [[nodiscard]] Time now() const { return schedule_.time_of(state_.tick); }

  void handle_packet(const TransportEvent& event);
  void handle_reliable(Session& session, wire::ToServer::Reader message, Time arrived);
  void handle_commands(Session& session, wire::Commands::Reader batch);
  void reject_peer(PeerId peer, std::string_view fault);

  detail::ServerHooks& hooks_;
  ReplicatedState& state_;
  Transport& transport_;
  Schedule schedule_;
  int max_players_;
  AddressLimits join_limits_;
  HandshakeQueue handshakes_;
  std::optional<DisconnectReason> shutdown_;

  std::vector<std::unique_ptr<Session>> sessions_;
  std::vector<Session*> by_peer_ = std::vector<Session*>(max_peers);
  std::map<Token, Session*> by_token_;
  std::vector<Seat> seats_in_play_;
  std::uint64_t last_client_ = 0;
  std::vector<Command> decoded_commands_;
};

}  // namespace tickwire
