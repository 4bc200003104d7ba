#include "world/rules/chat/chat_queue.hpp"

#include <algorithm>

namespace cubes {
namespace {

bool is_public(const Line& line) {
  return line.channel == ChatChannel::world || line.channel == ChatChannel::say;
}

std::vector<ClientId> all_clients(const Profiles& profiles) {
  std::vector<ClientId> clients;
  for (const auto& [id, profile] : profiles.all()) {
    if (profile.seat.index == 0) clients.push_back(profile.seat.client);
  }
  return clients;
}

}  // namespace

void ChatQueue::broadcast(Line line) {
  queue_.push_back({std::move(line), {}});
}

void ChatQueue::send_to(std::vector<ClientId> listeners, Line line) {
  // Remove duplicates: partners share a connection and a chat box.
  std::ranges::sort(listeners);
  listeners.erase(std::unique(listeners.begin(), listeners.end()), listeners.end());

  queued_listeners_ += listeners.size();
  if (!listeners.empty()) queue_.push_back({std::move(line), std::move(listeners)});
}

void ChatQueue::flush(World& world, const Profiles& profiles) {
  slow_listeners_.send_notices(world);

  Message batch;
  const auto send_batch = [&] {
    if (!batch.lines.empty()) send(world, all_clients(profiles), batch);
    batch.lines.clear();
  };

  for (std::size_t shared = 0; !queue_.empty() && shared < max_shared_lines_per_tick;) {
    QueuedLine queued = std::move(queue_.front());
    queue_.pop_front();
    queued_listeners_ -= queued.listeners.size();

    if (queued.listeners.size() != 1) ++shared;
    if (queued.listeners.empty()) {
      // Slow listeners skip whole messages, so skippable lines are not batched with other lines.
      if (!batch.lines.empty() && is_public(batch.lines[0]) != is_public(queued.line)) {
        send_batch();
      }
      batch.lines.push_back(std::move(queued.line));
    } else {
      send_batch();
      send(world, std::move(queued.listeners), Message{.lines = {std::move(queued.line)}});
    }
  }
  send_batch();
}

void ChatQueue::send(World& world, std::vector<ClientId> listeners, const Message& message) {
  const Line& first = message.lines.front();
  if (is_public(first) || first.channel == ChatChannel::party) {
    std::erase_if(listeners, [&](ClientId client) {
      const bool skippable = is_public(first) || SlowListeners::is_backlog_full(world, client);
      return skippable && slow_listeners_.try_skip(world, client, message.lines.size());
    });
  }
  world.send(listeners, message);
}

}  // namespace cubes
