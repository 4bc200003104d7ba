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
  /// Burst loss (the Gilbert model). Every datagram is lost during a burst. `enter` and `leave` are
  /// the probabilities, for each datagram, that a burst starts and ends.
  struct Bursts {
    double enter = 0;
    double leave = 1;

    friend bool operator==(const Bursts&, const Bursts&) = default;
  };

  Duration delay{};
  /// Each datagram's delay is uniformly distributed over `delay` plus or minus this.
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

  friend bool operator==(const Link&, const Link&) = default;
};

/// Both directions: `up` from the client to the server, and `down` from the server to the client.
struct TwoWayLink {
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

/// Parses a profile name, or netem syntax such as "delay 75ms 20ms loss 10%". Throws UsageError.
Link parse_link(std::string_view text);

/// The link in the syntax that `parse_link` accepts, without any trace.
std::string to_string(const Link& link);

/// Reads a Mahimahi trace file. Throws a UsageError that names the file and the line.
std::shared_ptr<const Trace> read_trace(const std::filesystem::path& file);

}  // namespace tickwire
