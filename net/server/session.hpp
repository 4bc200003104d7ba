// The server's state for one client, from its hello until it leaves. A session outlives
// connections.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "net/base/prefetch.hpp"
#include "net/base/rate_limit.hpp"
#include "net/blobs/blob_sender.hpp"
#include "net/replication/detail_sender.hpp"
#include "net/server/body_sender.hpp"
#include "net/server/command_queue.hpp"
#include "net/server/handshake_queue.hpp"
#include "net/server/snapshot_stream.hpp"
#include "net/wire/resend_queue.hpp"
#include "tickwire/detail/client_core.hpp"
#include "tickwire/server_types.hpp"

namespace tickwire {

struct Session {
  enum class Role : std::uint8_t { player, bot, spectator, without_player };

  struct Bot {
    /// What the bot sees.
    InterestSet interest;
    /// Of this tick.
    Command command;
  };

  struct Spectator {
    /// False if the game's `join_spectator` has not returned.
    bool joined = false;
    detail::Viewpoint viewpoint;
    /// Where the viewpoint was for the last snapshot.
    Place place;
    /// The list of players that the client was last sent.
    SharedPacket players_message;
  };

  /// The state that a resume replaces.
  struct Connection {
    PeerId peer = 0;
    SnapshotStream snapshots;
    /// The last tick on which the connection's messages and snapshot were due and not shed.
    Tick last_send_tick = 0;
    BodySender bodies{};
  };

  struct PendingDisconnect {
    Departure departure{};
    /// Empty if there is no connection to send it on.
    std::optional<DisconnectReason> disconnect_reason;
  };

  /// Enough for the names of 4,000 players, and for over a minute of their chat during an outage.
  static constexpr std::size_t max_queued_messages = 16'000;
  static constexpr std::size_t max_queued_bytes = 512 << 10;

  Session(ClientId own_id, const TokenHash& own_token, TickRate rate)
      : id{own_id}, commands{rate}, token{own_token} {}

  /// Marks the session to be removed once no hook is running. Only the first call has an effect.
  void end(Departure departure, std::optional<DisconnectReason> disconnect_reason) {
    if (!pending_disconnect) pending_disconnect = {departure, std::move(disconnect_reason)};
  }

  void send(const SharedPacket& message) {
    if (bot || resend_queue.push(message)) return;
    end(Departure::overflow, DisconnectReason{wire::Goodbye::Reason::FELL_BEHIND,
                                              "it fell too far behind in taking messages"});
  }

  [[nodiscard]] bool has_player() const { return role == Role::player || role == Role::bot; }

  /// The entities that the session sees. Null while it sees nothing.
  [[nodiscard]] const InterestSet* interest() const {
    if (bot) return &bot->interest;
    return connection ? &connection->snapshots.writer().interest() : nullptr;
  }

  void prefetch_commands(std::size_t depth) const {
    if (depth == 0) {
      prefetch(&id);
      prefetch(&seats);
      prefetch(&commands);
      prefetch(&counts);
    } else if (depth == 1) {
      prefetch(seats.data());
      prefetch(commands.processed().data(), commands.processed().size() + commands.depth());
    }
  }

  ClientId id;
  Role role = Role::player;
  bool away = false;
  /// Ticks since the client's last packet. Ticks dropped in a server stall do not count.
  Tick silent_ticks = 0;
  /// Snapshots go out when the tick modulo the snapshot interval equals this, to spread the load.
  Tick snapshot_phase = 0;
  Tick next_snapshot = 0;
  std::optional<PendingDisconnect> pending_disconnect;
  /// Each is set only for its role.
  std::unique_ptr<Bot> bot;
  std::unique_ptr<Spectator> spectator;
  /// Empty unless the session has a player.
  std::vector<Seat> seats;
  CommandQueue commands;
  /// How many of the newest commands the game has not checked yet.
  std::size_t unchecked_commands = 0;
  CommandCounts counts;

  /// Empty while the players are away, and between a broken connection and a resume.
  std::optional<Connection> connection;
  double loss_up = 0;
  double loss_down = 0;
  std::uint16_t messages_seen = 0;
  ResendQueue resend_queue{max_queued_messages, max_queued_bytes};

  bool takes_details = false;
  DetailSender details;
  /// The value of `resend_queue.pushed()` after the last detail.
  std::int64_t details_queued = 0;

  bool takes_blobs = false;
  /// Null while no blob waits.
  std::unique_ptr<BlobSender> blobs;
  std::uint32_t blobs_finished = 0;

  TokenHash token;
  std::optional<PublicKey> key;
  /// The same for each of the session's connections.
  Protocol protocol = Protocol::plain;
  /// The attempt number of the hello that made the current connection.
  std::uint32_t attempt = 0;
  Address address;
  /// Looser than the client's own limit, since requests sent during an outage arrive all at once.
  RateLimit requests{request_burst + static_cast<int>(max_requests_in_flight),
                     Duration{std::chrono::seconds{1}} / (requests_per_second + 3)};
  RateLimit partner_requests{4, std::chrono::seconds{1}};
  /// How many hellos with this session's token may skip the queue, since its player is mid-game.
  RateLimit urgent_hellos{4, std::chrono::seconds{5}};
  /// Extra wrong passwords allowed with this session's token, once GuessLimits has run out.
  RateLimit guesses{2, std::chrono::minutes{1}};
};

}  // namespace tickwire
