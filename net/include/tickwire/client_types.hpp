// A Client's options, statistics and other value types. Any thread may hold a copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tickwire/address.hpp"
#include "tickwire/detail/link_sample.hpp"
#include "tickwire/link.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

/// *Aids* are the client's techniques for hiding latency and loss. Leave them on, except to
/// demonstrate or measure what one of them does.
struct Aids {
  /// If false, your own player is shown as the server last confirmed it.
  bool prediction = true;
  /// If false, other entities are shown as they are in the newest snapshot.
  bool interpolation = true;
  /// Redundant input: each tick's packet repeats the commands that are not known to have arrived.
  /// If false, commands use only the reliable channel, where each loss delays them.
  bool input_copies = true;
  /// If false, the shared bodies other than your own players' are only interpolated.
  bool shared_prediction = true;

  friend bool operator==(const Aids&, const Aids&) = default;
};

enum class Encryption {
  /// Uses protocol 2, which is encrypted, unless the server speaks only protocol 1.
  preferred,
  required,
  /// Uses protocol 1, for tests and measurements.
  off,
};

struct ClientOptions {
  /// The server's addresses, as `resolve` returns them. The client uses the first that answers.
  std::vector<Address> server{};
  /// For a server that requires one. The client sends a proof, never the password itself. Leading
  /// and trailing whitespace is ignored.
  std::string password{};
  /// Lets a server recognise this client in later sessions. A client without a key is a guest.
  std::optional<SecretKey> key{};
  /// Simulated latency and loss, added to those of the real network, and their random seed.
  TwoWayLink link{};
  std::uint64_t link_seed = 1;
  Aids aids{};
  Encryption encryption = Encryption::preferred;
  /// If set, the client joins only a server with this fingerprint, and so requires encryption.
  std::string server_key{};
  /// In protocol 1, a false server can relay the proof of the password to the real one. If this is
  /// false, the client ends instead of sending that proof, so that you can ask the user first.
  bool allow_unencrypted_password = true;
  /// Joins with no seat, only to send and receive messages. This requires encryption, and a server
  /// that overrides `Rules::admit_without_player`.
  bool without_player = false;
  /// Joins with no seat, to watch the game. This requires encryption, and a server that allows
  /// spectators.
  bool spectate = false;
};

/// What a client has learned about its server, to show to the user.
struct ServerSecurity {
  /// False for protocol 1, which anyone on the network path can read and alter.
  bool encrypted = false;
  /// Of the server's key. Empty if the connection is not encrypted. Remember it only once the state
  /// is `playing`, since the server may yet fail a check.
  std::string fingerprint;
  /// The key lasts only until the server stops, so do not remember it.
  bool temporary_key = false;
  /// The client has a password, but the server asked for none. It may not be the intended server.
  bool password_unused = false;
};

enum class ClientState {
  /// No snapshot has arrived yet, so there is nothing to draw.
  connecting,
  playing,
  /// Nothing has arrived for a second. The client reconnects (resumes) by itself if necessary.
  interrupted,
  /// `leave` was called, and the client is notifying the server.
  leaving,
  ended,
};

/// Why a client's session ended.
struct Ending {
  enum class Reason {
    left,
    /// The server did not answer within 5 s.
    no_answer,
    /// The connection was down for longer than the server keeps an absent player.
    lost,
    full,
    wrong_version,
    wrong_game,
    /// The server requires a password, and the options had none.
    needs_password,
    wrong_password,
    /// The server did not check the password, because it has had too many wrong ones recently.
    too_many_guesses,
    /// `Rules::admit` refused the player.
    refused,
    kicked,
    shutdown,
    /// This client sent invalid data, or acknowledged the server's messages too slowly.
    dropped,
    /// The server sent something malformed, or could not prove that it knows the password.
    bad_server,
    /// The server's key is not `ClientOptions::server_key`. `Client::security` describes its key.
    wrong_server_key,
    /// The options require encryption, and the server speaks only protocol 1.
    not_encrypted,
    /// See `ClientOptions::allow_unencrypted_password`.
    unencrypted_password,
  };

  Reason reason = Reason::left;
  /// One line to show the user. It may include text from the server, which has had its control
  /// characters removed but may not be valid UTF-8.
  std::string text;
};

/// A snapshot's Player that differed from the prediction for the same command.
template <typename Player>
struct Correction {
  int seat = 0;
  Player predicted{};
  Player actual{};
  /// The game's `error`, or else the distance between the two places.
  double size = 0;
};

/// The blob that is arriving.
struct BlobProgress {
  std::string name;
  std::size_t received_bytes = 0;
  std::size_t total_bytes = 0;
};

/// Counts are totals for the session. Bytes are UDP payload, with all headers and resends.
struct ClientStats {
  std::uint64_t commands_sent = 0;
  std::uint64_t snapshots = 0;
  /// Snapshots that differed from the prediction.
  std::uint64_t corrections = 0;
  /// Teleports (changes of the `warp` counter) and resumes. They do not count as corrections.
  std::uint64_t warps = 0;
  /// Reconnections that continued the session.
  std::uint64_t resumes = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;

  /// Smoothed. It excludes the time that a datagram waited at either end.
  Duration round_trip{};
  /// Packet loss over the last few seconds, from 0 to 1. Up is towards the server.
  double loss_up = 0;
  double loss_down = 0;
  /// Commands waiting on the server, as of the newest snapshot.
  int queued_commands = 0;
  /// How long a snapshot that arrives on time is buffered before it is displayed.
  Duration interpolation_delay{};
};

/// A client's measurements of its link, for `capture_scenario`. The elements are private to the
/// library.
using LinkHistory = std::vector<detail::LinkSample>;

}  // namespace tickwire
