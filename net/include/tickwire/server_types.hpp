// A Server's options, statistics and other value types. Any thread may hold a copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "tickwire/address.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

/// The highest allowed `ServerOptions::max_players`.
inline constexpr int player_limit = 4000;
/// The highest allowed `ServerOptions::threads`.
inline constexpr int thread_limit = 64;

struct ServerOptions {
  /// The address to listen on. The default is every address of this machine.
  Address bind{.port = default_port};
  /// Partners count towards this limit. Players who are away do not.
  int max_players = 64;
  /// If false, `World::rewound` returns the present state instead of what the client saw.
  bool lag_compensation = true;
  /// The name that a LanSearch shows. Only the first 128 bytes are sent.
  std::string name{};
  /// If empty, anyone may join. Leading and trailing whitespace is ignored.
  std::string password{};
  /// The key by which clients recognise this server. If empty, the server makes a temporary one,
  /// which clients do not remember. Connections are encrypted either way.
  std::optional<SecretKey> key{};
  /// Refuses clients of protocol 1, which has no encryption.
  bool require_encryption = false;
  /// A few words that a LanSearch shows, such as the game's mode. Only the first 32 bytes are sent.
  std::string description{};
  /// A spectator sees everything, so none may join by default. Spectators do not count towards
  /// `max_players`, but the two limits together may not exceed `player_limit`.
  int max_spectators = 0;
  /// How far behind the game spectators are, so that they cannot help a player. At most 5 minutes.
  Duration spectator_delay{};
  /// If set, the server records a replay in this file.
  std::string record_file{};
  /// How many threads may read clients' input and write their snapshots, counting the caller's. The
  /// others work only inside `Server::update`, and only while there are more than 100 clients. They
  /// run none of the game's code, and the bytes that are sent do not depend on their number.
  int threads = 1;
};

/// Whether a viewer is sent an entity. See `World::set_interest`.
struct Interest {
  enum class Kind : std::uint8_t { hidden, by_distance, always };

  static constexpr Interest hidden() { return {Kind::hidden}; }
  /// The entity's distance is divided by `weight`, which is limited to between 1/16 and 16. So with
  /// 2 it is seen from twice as far, and keeps its place in a crowd and its update rate longer.
  static constexpr Interest by_distance(float weight = 1) { return {Kind::by_distance, weight}; }
  /// At any distance within the viewer's space.
  static constexpr Interest always() { return {Kind::always}; }

  Kind kind = Kind::by_distance;
  float weight = 1;
};

/// A client that asks to join. The server has already verified its address, its key and, if one is
/// set, the password.
struct Applicant {
  Address address;
  /// Empty for a guest, which is a client without a key. Several clients may use the same key.
  std::optional<PublicKey> key;
  /// Set when a client that has already joined asks to add a partner (a second local player).
  std::optional<ClientId> partner_of;
  /// False for protocol 1. A false server can relay such a client's proofs, and anyone on the path
  /// can take over its connection, so do not grant privileges by its key.
  bool encrypted = false;
};

/// A *seat* identifies one player on the server. A client has one seat, or two in split screen.
struct Seat {
  ClientId client{};
  /// 0 for the client's main player, or 1 for its partner.
  int index = 0;
  /// The player's entity, and the argument for `World::player`.
  EntityId id{};

  friend bool operator==(const Seat&, const Seat&) = default;
};

/// Why a player has left permanently.
enum class Departure {
  left,
  timed_out,
  kicked,
  /// The client sent something malformed, oversized or out of range, or sent too much.
  bad_message,
  /// Too many messages to the client were unacknowledged. See `ConnectionStats::backlog_bytes`.
  overflow,
  shutdown,
};

/// Counts of commands. A command is one tick's Input from a client.
struct CommandCounts {
  std::uint64_t applied = 0;
  /// Discarded because the client's queue had grown too long to catch up.
  std::uint64_t skipped = 0;
  /// Ticks since the client's first command.
  std::uint64_t ticks = 0;
  /// How many of those ticks had no command to apply.
  std::uint64_t starved_ticks = 0;
};

struct ConnectionStats {
  Address address;
  /// Empty for a guest. Unlike the address, the key cannot change on a resume.
  std::optional<PublicKey> key;
  /// The client has been silent for 12 s, but may still resume. See `Rules::away`.
  bool away = false;
  Duration round_trip{};
  /// Packet loss over the last few seconds, from 0 to 1, as the client reports it. Up is towards
  /// the server.
  double loss_up = 0;
  double loss_down = 0;
  int queued_commands = 0;
  CommandCounts commands;
  /// The current size limit of a snapshot. It shrinks on a congested link.
  std::size_t snapshot_budget_bytes = 0;
  /// The size of the messages that the client has not yet acknowledged. At 512 KiB or 16,000
  /// messages the client is disconnected, so skip optional messages while this is large.
  std::size_t backlog_bytes = 0;
  /// As in Applicant. It cannot change on a resume.
  bool encrypted = false;
  /// The time since the client's last packet. A live client sends many a second.
  Duration silence{};
  /// How much of its blobs the client has not yet acknowledged.
  std::size_t blob_backlog_bytes = 0;
  /// Added by `World::add_bot`. It has no connection, so only `commands` has a meaning.
  bool bot = false;
  bool spectator = false;
};

/// Counts of refused connections, by reason.
struct RefusalCounts {
  std::uint64_t full = 0;
  /// Includes clients that `ServerOptions::require_encryption` refused.
  std::uint64_t wrong_version = 0;
  std::uint64_t wrong_game = 0;
  std::uint64_t needs_password = 0;
  std::uint64_t wrong_password = 0;
  std::uint64_t too_many_guesses = 0;
  /// The client tried to resume a session that the server does not have.
  std::uint64_t expired = 0;
  /// The client sent something malformed, or failed to prove that it owns its key.
  std::uint64_t bad_message = 0;
  /// `Rules::admit` refused the client.
  std::uint64_t by_game = 0;
};

/// Counts are totals since the start. Bytes are UDP payload.
struct ServerStats {
  Tick tick = 0;
  /// Ticks that were skipped because the server stalled.
  std::uint64_t dropped_ticks = 0;
  int players = 0;
  int entities = 0;
  CommandCounts commands;
  RefusalCounts refusals;
  std::uint64_t snapshots = 0;
  /// The rate for each client: the game's `snapshot_rate`, or less while the server is overloaded.
  int snapshots_per_second = 0;
  /// Snapshots that were skipped because the server was overloaded.
  std::uint64_t shed_snapshots = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t datagrams_sent = 0;
  std::uint64_t datagrams_received = 0;
  std::uint64_t send_errors = 0;
  int spectators = 0;
};

}  // namespace tickwire
