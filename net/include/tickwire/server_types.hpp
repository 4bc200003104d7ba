// The plain values that go into and come out of a Server. Any thread may hold a copy.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tickwire/address.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

inline constexpr int player_limit = 4000;

/// The largest Hello, Map, Request or Message, before packing.
inline constexpr std::size_t max_message_bytes = 8000;

struct ServerOptions {
  Address bind{.port = default_port};
  /// Counts partners, but not players who are away. At most `player_limit`.
  int max_players = 64;
  /// Whether `World::rewound` goes back to what the client saw, or gives the present.
  bool lag_compensation = true;
};

/// One player's place on the server.
struct Seat {
  ClientId client{};
  /// 0, or 1 for a partner.
  int index = 0;
  EntityId id{};

  friend bool operator==(const Seat&, const Seat&) = default;
};

/// Why a player is gone for good.
enum class Departure {
  left,
  timed_out,
  kicked,
  /// The client sent something malformed, oversized or out of range, or sent too much.
  bad_message,
  /// The client fell too far behind in taking its messages.
  overflow,
  shutdown,
};

/// What became of commands.
struct CommandCounts {
  std::uint64_t applied = 0;
  std::uint64_t skipped = 0;
  /// Ticks since a client's first command, and those of them on which it had none.
  std::uint64_t ticks = 0;
  std::uint64_t starved_ticks = 0;
};

struct ConnectionStats {
  Address address;
  /// Silent for so long that its players are out of play, but it may still resume.
  bool away = false;
  Duration round_trip{};
  int queued_commands = 0;
  CommandCounts commands;
  /// What a snapshot may take. It shrinks on a congested link.
  std::size_t snapshot_budget_bytes = 0;
};

/// Counts are totals since the start. Bytes are UDP payload.
struct ServerStats {
  Tick tick = 0;
  /// Ticks that a stall of the server left out.
  std::uint64_t dropped_ticks = 0;
  int players = 0;
  int entities = 0;
  CommandCounts commands;
  std::uint64_t snapshots = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t datagrams_sent = 0;
  std::uint64_t datagrams_received = 0;
  std::uint64_t send_errors = 0;
};

}  // namespace tickwire
