#include "sim_tests/bench/reference/tick_loop.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>
#include <utility>

namespace reference {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// As in tickwire-bots, clients that are due at nearly the same time share one sleep.
constexpr Clock::duration min_sleep = 500us;

[[noreturn]] void run_at_rate(std::int64_t steps_per_second,
                              const std::function<int(std::int64_t)>& step) {
  const Clock::time_point start = Clock::now();
  Clock::time_point next_report = start + 1s;
  std::int64_t received = 0;

  for (std::int64_t index = 0;; ++index) {
    const Clock::time_point due = start + Clock::duration{1s} * index / steps_per_second;
    const Clock::time_point now = Clock::now();
    if (due > now) std::this_thread::sleep_until(std::max(due, now + min_sleep));

    for (; now >= next_report; next_report += 1s) {
      std::cout << std::exchange(received, 0) << '\n' << std::flush;
    }
    received += step(index);
  }
}

}  // namespace

void run_server(std::uint16_t port, const std::function<int(std::int64_t)>& tick) {
  std::cout << "listening on 127.0.0.1:" << port << '\n' << std::flush;
  run_at_rate(tick_rate, tick);
}

void run_clients(int clients, const std::function<int(int, std::int64_t)>& play) {
  run_at_rate(std::int64_t{tick_rate} * clients, [&](std::int64_t index) {
    return play(static_cast<int>(index % clients), index / clients);
  });
}

}  // namespace reference
