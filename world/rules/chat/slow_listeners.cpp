#include "world/rules/chat/slow_listeners.hpp"

#include <fmt/format.h>

namespace cubes {
namespace {

// Twice what can be under way, so a backlog this large is a real queue.
constexpr std::size_t large_backlog_bytes = 16 << 10;
// A burst, as when everyone speaks at once, clears within this time on any good link.
constexpr Tick longest_burst = seconds(2);
// Leaves half of the library's limit for names, scores and notices, which are never skipped.
constexpr std::size_t full_backlog_bytes = 256 << 10;
constexpr std::size_t caught_up_bytes = 8 << 10;

std::size_t backlog_of(const World& world, ClientId client) {
  const auto connection = world.connection(client);
  return connection ? connection->backlog_bytes : 0;
}

}  // namespace

bool SlowListeners::skips(World& world, ClientId client, std::size_t lines) {
  const std::size_t backlog = backlog_of(world, client);
  auto lag = lagging_.find(client);
  if (lag == lagging_.end()) {
    if (backlog <= large_backlog_bytes) return false;
    lag = lagging_.emplace(client, Lag{.since = world.tick()}).first;
  }

  if (world.tick() - lag->second.since < longest_burst && backlog < full_backlog_bytes)
    return false;
  lag->second.skipped_lines += lines;
  return true;
}

void SlowListeners::send_notices(World& world) {
  std::erase_if(lagging_, [&](const auto& entry) {
    const auto& [client, lag] = entry;
    if (backlog_of(world, client) > caught_up_bytes) return false;
    if (lag.skipped_lines == 0) return true;

    const std::string text =
        fmt::format("You missed {} line{} of chat, because your connection could not keep up.",
                    lag.skipped_lines, lag.skipped_lines == 1 ? "" : "s");
    const Line notice{.channel = Channel::notice, .text = text, .skipped = lag.skipped_lines};
    world.send(client, Message{.lines = {notice}});
    return true;
  });
}

bool SlowListeners::takes_nothing(const World& world, ClientId client) {
  return backlog_of(world, client) >= full_backlog_bytes;
}

}  // namespace cubes
