// The element type of LinkHistory.
#pragma once

#include <chrono>
#include <vector>

#include "tickwire/types.hpp"

namespace tickwire::detail {

/// A client's measurements of its link over 250 ms.
struct LinkSample {
  static constexpr Duration length = std::chrono::milliseconds{250};

  /// One round-trip time for each snapshot that echoed the client's timestamp.
  std::vector<Duration> round_trips;
  /// Datagram counts. The server's counts arrive late and in bursts, so sum several samples to
  /// calculate loss.
  int sent_up = 0;
  int arrived_up = 0;
  int sent_down = 0;
  int arrived_down = 0;
  /// The gaps in reception that ended during this sample and were long enough to miss a snapshot.
  std::vector<Duration> silences;
};

}  // namespace tickwire::detail
