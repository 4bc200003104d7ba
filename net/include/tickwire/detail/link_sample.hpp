// What a LinkHistory is made of.
#pragma once

#include <chrono>
#include <vector>

#include "tickwire/types.hpp"

namespace tickwire::detail {

/// A quarter of a second of the link, as the client measured it.
struct LinkSample {
  static constexpr Duration length = std::chrono::milliseconds{250};

  /// Of each snapshot that arrived with an echo.
  std::vector<Duration> round_trips;
  /// Datagrams. The server's counts come late and in steps, so sum several samples to get a loss.
  int sent_up = 0;
  int arrived_up = 0;
  int sent_down = 0;
  int arrived_down = 0;
  /// The silences that ended in this sample and were long enough to miss a snapshot.
  std::vector<Duration> silences;
};

}  // namespace tickwire::detail
