// The timing that both yardsticks share. Each end prints, once a second, how many packets it took.
#pragma once

#include <cstdint>
#include <functional>

namespace reference {

inline constexpr int tick_rate = 60;

struct Workload {
  /// On 127.0.0.1. The server picks one and prints it.
  std::uint16_t port = 0;
  int clients = 0;
  /// Each client sends one packet a tick.
  int up_bytes = 0;
  int down_bytes = 0;
  double down_per_second = 0;

  /// Spreads the server's packets evenly over ticks and clients.
  [[nodiscard]] bool sends_to(int client, std::int64_t tick) const {
    const auto total = [&](std::int64_t ticks) {
      return static_cast<std::int64_t>(static_cast<double>(ticks) * down_per_second / tick_rate);
    };
    return total(tick + client + 1) > total(tick + client);
  }
};

/// Calls `tick(number)`, which gives how many packets it took, 60 times a second until a signal.
[[noreturn]] void run_server(std::uint16_t port, const std::function<int(std::int64_t)>& tick);

/// The same for `play(client)`, with the clients' turns spread over the tick.
[[noreturn]] void run_clients(int clients, const std::function<int(int)>& play);

/// Room for a whole tick's datagrams, as tickwire-server asks for.
inline constexpr int server_buffer_bytes = 4 << 20;

void serve_raw_udp(const Workload& workload);
void load_raw_udp(const Workload& workload);
void serve_plain_enet(const Workload& workload);
void load_plain_enet(const Workload& workload);

}  // namespace reference
