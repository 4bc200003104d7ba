// What the server keeps of one client, from its hello until it is gone for good.
#pragma once

#include <optional>
#include <vector>

#include "net/base/rate_limit.hpp"
#include "net/server/command_queue.hpp"
#include "net/server/handshake_queue.hpp"
#include "net/server/snapshot_stream.hpp"
#include "net/wire/resend_queue.hpp"
#include "tickwire/server_types.hpp"

namespace tickwire {

struct Session {
  /// What starts afresh with a resume.
  struct Connection {
    PeerId peer = 0;
    SnapshotStream snapshots;
    /// The last tick on which it was sent what it was owed.
    Tick last_send_tick = 0;
  };

  struct PendingDisconnect {
    Departure departure{};
    /// Empty if there is nobody left to tell.
    std::optional<DisconnectReason> disconnect_reason;
  };

  /// Room for the names of 4,000 players, and for over a minute of their chat while away.
  static constexpr std::size_t max_queued_messages = 16'000;
  static constexpr std::size_t max_queued_bytes = 512 << 10;

  Session(ClientId own_id, const Token& own_token, TickRate rate)
      : id{own_id}, commands{rate}, token{own_token} {}

  /// The first reason stands. The session ends once no hook is running.
  void end(Departure departure, std::optional<DisconnectReason> disconnect_reason) {
    if (!pending_disconnect) pending_disconnect = {departure, std::move(disconnect_reason)};
  }

  void send(const SharedPacket& message) {
    if (resend_queue.push(message)) return;
    end(Departure::overflow, DisconnectReason{wire::Goodbye::Reason::FELL_BEHIND,
                                              "it fell too far behind in taking messages"});
  }

  ClientId id;
  bool away = false;
  /// Counts only ticks that ran, so the server's own stall is no silence.
  Tick silent_ticks = 0;
  /// Its snapshots go on the ticks that leave this remainder, to spread the load.
  Tick snapshot_phase = 0;
  Tick next_snapshot = 0;
  std::optional<PendingDisconnect> pending_disconnect;
  std::vector<Seat> seats;
  CommandQueue commands;
  CommandCounts counts;

  /// Empty while the players are away, and between a broken connection and a resume.
  std::optional<Connection> connection;
  double loss_up = 0;
  double loss_down = 0;
  std::uint16_t messages_seen = 0;
  ResendQueue resend_queue{max_queued_messages, max_queued_bytes};

  Token token;
  std::optional<PublicKey> key;
  /// Of the hello that made the connection.
  std::uint32_t attempt = 0;
  Address address;
  /// Looser than the client's own limit, since an outage bunches up what was sent within it.
  RateLimit requests{request_burst + static_cast<int>(max_requests_in_flight),
                     Duration{std::chrono::seconds{1}} / (requests_per_second + 3)};
  RateLimit partner_requests{4, std::chrono::seconds{1}};
  /// Its player waits in the middle of a game, so that many hellos with its token go first.
  RateLimit urgent_hellos{4, std::chrono::seconds{5}};
  /// Wrong passwords that came with its token.
  RateLimit guesses{2, std::chrono::minutes{1}};
};

}  // namespace tickwire
