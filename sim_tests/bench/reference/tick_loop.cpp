#include "sim_tests/bench/reference/tick_loop.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>
#include <utility>

namespace yardstick {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// As the bots do, clients that are due soon after each other share one sleep.
constexpr Clock::duration shortest_sleep = 500us;

[[noreturn]] void keep_time(std::int64_t turns_per_second,
                            const std::function<int(std::int64_t)>& take_turn) {
  const Clock::time_point start = Clock::now();
  Clock::time_point next_report = start + 1s;
  std::int64_t taken = 0;

  for (std::int64_t turn = 0;; ++turn) {
    const Clock::time_point due = start + Clock::duration{1s} * turn / turns_per_second;
    const Clock::time_point now = Clock::now();
    if (due > now) std::this_thread::sleep_until(std::max(due, now + shortest_sleep));

    for (; now >= next_report; next_report += 1s) {
      std::cout << std::exchange(taken, 0) << '\n' << std::flush;
    }
    taken += take_turn(turn);
  }
}

}  // namespace

void run_server(std::uint16_t port, const std::function<int(std::int64_t)>& tick) {
  std::cout << "listening on 127.0.0.1:" << port << '\n' << std::flush;
  keep_time(tick_rate, tick);
}

void run_clients(int clients, const std::function<int(int)>& play) {
  keep_time(std::int64_t{tick_rate} * clients,
            [&](std::int64_t turn) { return play(static_cast<int>(turn % clients)); });
}

}  // namespace yardstick
