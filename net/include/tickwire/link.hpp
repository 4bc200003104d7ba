// A *link* is a set of simulated network conditions: latency, jitter, loss and bandwidth. A Client
// can play through one, and the lab simulates them. Any thread may use these values and functions.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/types.hpp"

namespace tickwire {

/// Recorded bandwidth in Mahimahi's format: each element is a time at which 1,500 bytes may be
/// sent. The trace repeats when it ends.
using Trace = std::vector<std::chrono::milliseconds>;

/// One direction of a link. The fields mean the same as in `tc netem`, and probabilities are from 0
/// to 1. The default is a perfect link.
struct Link {
  /// netem's `loss gemodel`. `enter` and `leave` are the probabilities, for each datagram, that a
  /// burst starts and ends.
  struct Bursts {
    double enter = 0;
    double leave = 1;

    friend bool operator==(const Bursts&, const Bursts&) = default;
  };

  /// netem's `loss state`: the probability, for each datagram, of moving from one state to another.
  /// State 1 delivers, 2 delivers within a burst, 3 loses within a burst, and 4 is a single loss.
  struct States {
    double p13 = 0;
    double p31 = 1;
    double p32 = 0;
    double p23 = 1;
    double p14 = 0;

    friend bool operator==(const States&, const States&) = default;
  };

  /// The weight of the previous random number in the next one. As in netem, this also moves the
  /// numbers towards 0.5, so a small probability becomes far smaller. See `link_notes`.
  struct Correlation {
    double delay = 0;
    double loss = 0;
    double duplicate = 0;
    double reorder = 0;
    double corrupt = 0;

    friend bool operator==(const Correlation&, const Correlation&) = default;
  };

  /// What the rate limit adds to each datagram, in bytes. If `cell_size` is set, the datagram is
  /// sent as whole cells of that size, each with `cell` more bytes.
  struct Overhead {
    int packet = 0;
    int cell_size = 0;
    int cell = 0;

    friend bool operator==(const Overhead&, const Overhead&) = default;
  };

  enum class Distribution { uniform, normal, pareto, paretonormal };

  Duration delay{};
  /// With the uniform distribution, each datagram's delay is `delay` plus or minus up to this. With
  /// the others, this scales the distribution; for `normal` it is the standard deviation.
  Duration jitter{};
  double loss = 0;
  std::optional<Bursts> bursts{};
  double duplicate = 0;
  /// The probability that a datagram skips the delay, and so overtakes others.
  double reorder = 0;
  /// The bandwidth, including IP and UDP headers. 0 means unlimited.
  std::uint64_t bits_per_second = 0;
  /// The maximum number of datagrams in flight. Any more are dropped.
  std::size_t limit = 1000;
  /// If set, datagrams first queue for the trace's bandwidth, and the other fields then apply.
  std::shared_ptr<const Trace> trace{};

  Distribution distribution = Distribution::uniform;
  Correlation correlation{};
  /// With `bursts`, the probabilities of loss during a burst and between bursts.
  double loss_in_burst = 1;
  double loss_between_bursts = 0;
  std::optional<States> states{};
  /// A corrupted datagram uses the link, and then fails its checksum and is lost.
  double corrupt = 0;
  /// After a reordered datagram, the next `gap` - 1 are never reordered.
  int gap = 1;
  Overhead overhead{};
  /// Is mixed into the link's random seed, unless it is 0.
  std::uint64_t seed = 0;

  friend bool operator==(const Link&, const Link&) = default;
};

/// Both directions: `up` from the client to the server, and `down` from the server to the client.
struct TwoWayLink {
  enum class Direction { both, up, down };

  Link up{};
  Link down{};

  friend bool operator==(const TwoWayLink&, const TwoWayLink&) = default;
};

inline TwoWayLink both_ways(const Link& link) {
  return {link, link};
}

/// A *profile* is a named, built-in link.
struct LinkProfile {
  std::string_view name;
  /// The link in netem's syntax.
  std::string_view words;
};

/// The profiles lan, wifi, bad, awful and bursty. The span is valid for the life of the program.
std::span<const LinkProfile> link_profiles();

/// Parses a profile name, netem syntax such as "delay 75ms 20ms loss 10%", or a whole `tc` command
/// that sets up netem. Throws UsageError.
Link parse_link(std::string_view text);

/// The link in the syntax that `parse_link` accepts, without any trace.
std::string to_string(const Link& link);

/// Sentences for the user, on each setting whose effect differs from the number typed: for example
/// the real loss rate of a correlated loss. Takes a few milliseconds if there is a correlation.
std::vector<std::string> link_notes(const Link& link);

/// Reads a Mahimahi trace file. Throws a UsageError that names the file and the line.
std::shared_ptr<const Trace> read_trace(const std::filesystem::path& file);

}  // namespace tickwire
