// The plain values that go into and come out of a Client. Any thread may hold a copy.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tickwire/address.hpp"
#include "tickwire/detail/link_sample.hpp"
#include "tickwire/link.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

/// The remedies for a bad network. Switch one off to feel or to measure what it does.
struct Aids {
  bool prediction = true;
  bool interpolation = true;
  bool input_copies = true;

  friend bool operator==(const Aids&, const Aids&) = default;
};

struct ClientOptions {
  /// The server's addresses, as `resolve` gives them. The first to answer wins.
  std::vector<Address> server{};
  /// Proved, never sent, to a server that asks for one. Blanks at either end do not count.
  std::string password{};
  /// Lets a server know this client again. Without one it is a guest.
  std::optional<SecretKey> key{};
  /// A simulated link on top of the real one, and the seed of its dice.
  TwoWayLink link{};
  std::uint64_t link_seed = 1;
  Aids aids{};
};

enum class ClientState {
  /// No snapshot yet, so there is nothing to show.
  connecting,
  playing,
  /// Nothing has arrived for a second. The client is trying to get its player back.
  interrupted,
  /// `leave` was called, and the server is being told.
  leaving,
  ended,
};

struct Ending {
  enum class Reason {
    left,
    /// Nothing at all came back within 5 s.
    no_answer,
    /// The server fell silent for longer than it keeps a player.
    lost,
    full,
    wrong_version,
    wrong_game,
    /// The server asks for a password, and the options held none.
    needs_password,
    wrong_password,
    /// The password was not looked at, since too many wrong ones came before it.
    too_many_guesses,
    refused,
    kicked,
    shutdown,
    /// The server objected to what we sent, or to how slowly we took its messages.
    dropped,
    /// The server sent something malformed.
    bad_server,
  };

  Reason reason = Reason::left;
  /// One line for the user. Part of it may come from the server, with control characters removed
  /// but not checked for UTF-8.
  std::string text;
};

/// Counts are totals for the session. Bytes are UDP payload, with ENet's headers and resends.
struct ClientStats {
  std::uint64_t commands_sent = 0;
  std::uint64_t snapshots = 0;
  /// Snapshots that differed from the prediction.
  std::uint64_t corrections = 0;
  /// Respawns, gates and resumes, which are no corrections.
  std::uint64_t warps = 0;
  std::uint64_t resumes = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;

  /// Smoothed, and without the time that either end held a datagram.
  Duration round_trip{};
  /// Shares of datagrams lost in the last few seconds, from 0 to 1.
  double loss_up = 0;
  double loss_down = 0;
  /// Commands waiting on the server, as of the newest snapshot.
  int queued_commands = 0;
  /// How long a prompt snapshot waits before it is shown.
  Duration interpolation_delay{};
};

/// What a client has measured of its link, for `capture_scenario`. Its elements are not for a game
/// to read.
using LinkHistory = std::vector<detail::LinkSample>;

}  // namespace tickwire
