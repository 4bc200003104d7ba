// The fixed-rate loops of both reference servers and their clients. Once a second, each process
// prints how many packets it received.
#pragma once

#include <cstdint>
#include <functional>

namespace reference {

inline constexpr int tick_rate = 60;

struct Workload {
  /// The server's port on 127.0.0.1. The server picks a free port and prints it.
  std::uint16_t port = 0;
  int clients = 0;
  int up_bytes = 0;
  int down_bytes = 0;
  /// Packets for each client, at most one a tick.
  double up_per_second = 0;
  double down_per_second = 0;

  [[nodiscard]] bool client_sends(int client, std::int64_t tick) const {
    return due(up_per_second, client, tick);
  }
  [[nodiscard]] bool sends_to(int client, std::int64_t tick) const {
    return due(down_per_second, client, tick);
  }

  /// Spreads the packets evenly over ticks and clients.
  static bool due(double per_second, int client, std::int64_t tick) {
    const auto total = [&](std::int64_t ticks) {
      return static_cast<std::int64_t>(static_cast<double>(ticks) * per_second / tick_rate);
    };
    return total(tick + client + 1) > total(tick + client);
  }
};

/// Calls `tick(number)` 60 times a second, until a signal ends the process. `tick` returns how many
/// packets it received.
[[noreturn]] void run_server(std::uint16_t port, const std::function<int(std::int64_t)>& tick);

/// Likewise calls `play(client, tick)` for each client, with the calls spread evenly over the tick.
[[noreturn]] void run_clients(int clients, const std::function<int(int, std::int64_t)>& play);

/// Enough for a whole tick's datagrams. tickwire-server asks for the same size.
inline constexpr int server_buffer_bytes = 4 << 20;

void serve_raw_udp(const Workload& workload);
void load_raw_udp(const Workload& workload);
void serve_plain_enet(const Workload& workload);
void load_plain_enet(const Workload& workload);

}  // namespace reference
