#include "world/rules/chat/slow_listeners.hpp"

#include <fmt/format.h>

namespace cubes {
namespace {

// Twice the bytes that can be in flight, so a backlog this large means that data is queuing.
constexpr std::size_t large_backlog_bytes = 16 << 10;
// A burst, as when everyone speaks at once, clears within this time on any good link.
constexpr Tick max_burst_ticks = seconds(2);
// Leaves half of the library's limit for names, scores and notices, which are never skipped.
constexpr std::size_t full_backlog_bytes = 256 << 10;
constexpr std::size_t caught_up_bytes = 8 << 10;

std::size_t backlog_of(const World& world, ClientId client) {
  const auto connection = world.connection(client);
  return connection ? connection->backlog_bytes : 0;
}

}  // namespace

bool SlowListeners::try_skip(World& world, ClientId client, std::size_t lines) {
  const std::size_t backlog = backlog_of(world, client);
  auto slow = slow_clients_.find(client);
  if (slow == slow_clients_.end()) {
    if (backlog <= large_backlog_bytes) return false;
    slow = slow_clients_.emplace(client, SlowClient{.since = world.tick()}).first;
  }

  if (world.tick() - slow->second.since < max_burst_ticks && backlog < full_backlog_bytes)
    return false;
  slow->second.skipped_lines += lines;
  return true;
}

void SlowListeners::send_notices(World& world) {
  std::erase_if(slow_clients_, [&](const auto& entry) {
    const auto& [client, slow] = entry;
    if (backlog_of(world, client) > caught_up_bytes) return false;
    if (slow.skipped_lines == 0) return true;

    const std::string text =
        fmt::format("You missed {} line{} of chat, because your connection could not keep up.",
                    slow.skipped_lines, slow.skipped_lines == 1 ? "" : "s");
    const Line notice{.channel = ChatChannel::notice, .text = text, .skipped = slow.skipped_lines};
    world.send(client, Message{.lines = {notice}});
    return true;
  });
}

bool SlowListeners::is_backlog_full(const World& world, ClientId client) {
  return backlog_of(world, client) >= full_backlog_bytes;
}

}  // namespace cubes
