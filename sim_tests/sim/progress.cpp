#include "sim_tests/sim/progress.hpp"

#include <fmt/format.h>

#include <iostream>
#include <utility>

#include "cli/platform/streams.hpp"

namespace sim {
namespace {

using namespace std::chrono_literals;

constexpr auto terminal_interval = 500ms;
constexpr auto log_interval = 5000ms;
constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine(Seconds total)
    : total_{total},
      on_terminal_{cli::is_terminal(cli::standard_error)},
      next_{start_ + (on_terminal_ ? terminal_interval : log_interval)} {}

void ProgressLine::show(Seconds done) {
  const Clock::time_point now = Clock::now();
  if (now < next_ || done <= 0s) return;
  next_ = now + (on_terminal_ ? terminal_interval : log_interval);

  const double speed = done / (now - start_);
  const std::string line =
      fmt::format("{:.0f}% simulated, at {:.3g} times real time; about {:.0f} s to go",
                  100 * done / total_, speed, (total_ - done).count() / speed);
  std::cerr << (on_terminal_ ? erase_line + line : line + '\n');
  line_showing_ = on_terminal_;
}

void ProgressLine::clear() {
  if (std::exchange(line_showing_, false)) std::cerr << erase_line;
}

}  // namespace sim
