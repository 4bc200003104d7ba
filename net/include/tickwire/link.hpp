// Describes a bad network, for the client to play through or the lab to simulate. Plain values and
// functions, which any thread may use.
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

/// A Mahimahi trace: the times at which 1,500 bytes may leave. It repeats when it ends.
using Trace = std::vector<std::chrono::milliseconds>;

/// One direction of a link, with the meanings of `tc netem`. Chances run from 0 to 1. The default
/// is a perfect link.
struct Link {
  /// Gilbert's model: everything is lost while the link is in its bad state.
  struct Bursts {
    double enter = 0;
    double leave = 1;

    friend bool operator==(const Bursts&, const Bursts&) = default;
  };

  Duration delay{};
  /// Each datagram's delay is uniform within this much of `delay`.
  Duration jitter{};
  double loss = 0;
  std::optional<Bursts> bursts{};
  double duplicate = 0;
  /// The chance that a datagram skips the delay.
  double reorder = 0;
  /// Counts IP and UDP headers too. 0 is no limit.
  std::uint64_t bits_per_second = 0;
  /// Datagrams under way at once. More are dropped.
  std::size_t limit = 1000;
  /// When set, datagrams queue for the trace first, and the rest applies on top.
  std::shared_ptr<const Trace> trace{};

  friend bool operator==(const Link&, const Link&) = default;
};

/// Both directions, as the client sees them.
struct TwoWayLink {
  Link up{};
  Link down{};

  friend bool operator==(const TwoWayLink&, const TwoWayLink&) = default;
};

inline TwoWayLink both_ways(const Link& link) {
  return {link, link};
}

struct LinkProfile {
  std::string_view name;
  std::string_view words;
};

/// lan, wifi, bad, awful and bursty. They last as long as the program.
std::span<const LinkProfile> link_profiles();

/// Reads a profile's name, or netem's words such as "delay 75ms 20ms loss 10%". Throws UsageError.
Link parse_link(std::string_view text);

/// Words that `parse_link` reads back. A trace is left out.
std::string to_string(const Link& link);

/// Throws UsageError, naming the file and the line.
std::shared_ptr<const Trace> read_trace(const std::filesystem::path& file);

}  // namespace tickwire
