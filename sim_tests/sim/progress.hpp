// Tells whoever waits for a long run how far it is, on standard error.
#pragma once

#include <chrono>

namespace sim {

/// Says nothing about a short run. On a terminal it rewrites one line; elsewhere it adds a few.
class ProgressLine {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit ProgressLine(Seconds total);

  /// `done` and the total are simulated time, over all seeds.
  void show(Seconds done);
  /// Makes room for other output.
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
