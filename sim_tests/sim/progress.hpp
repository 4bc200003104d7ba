// Shows the progress of a long run on standard error.
#pragma once

#include <chrono>

namespace sim {

/// Prints nothing during a short run. On a terminal it rewrites one line; otherwise it prints a new
/// line every few seconds.
class ProgressLine {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit ProgressLine(Seconds total);

  /// `done` and the total are in simulated time, summed over all seeds.
  void show(Seconds done);
  /// Erases the line. Call this before printing anything else.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  Seconds total_;
  bool on_terminal_;
  bool line_showing_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_;
};

}  // namespace sim
