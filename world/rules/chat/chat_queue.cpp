#include "world/rules/chat/chat_queue.hpp"

#include <algorithm>

#include "world/shared/text.hpp"

namespace cubes {
namespace {

constexpr int named_channels_feature_level = 1;

bool is_public(const Line& line) {
  return line.channel == ChatChannel::world || line.channel == ChatChannel::say ||
         line.channel == ChatChannel::named;
}

void remove_excluded(std::vector<ClientId>& clients, const std::vector<ClientId>& excluded) {
  std::erase_if(clients,
                [&](ClientId client) { return std::ranges::binary_search(excluded, client); });
}

// A client cuts a notice at `max_line_bytes`, so a long line takes two.
Message as_notices(Line line) {
  const std::string text = std::exchange(line.text, {});
  const std::string prefix = to_string(line);

  Message message;
  for (const std::string& part : wrap_text(text, max_line_bytes - prefix.size())) {
    message.lines.push_back({.channel = ChatChannel::notice, .text = prefix + part});
  }
  return message;
}

}  // namespace

void ChatQueue::broadcast(Line line, std::vector<ClientId> excluded) {
  queue_.push_back({std::move(line), {}, std::move(excluded)});
}

void ChatQueue::send_to(std::vector<ClientId> listeners, Line line,
                        const std::vector<ClientId>& excluded) {
  remove_excluded(listeners, excluded);
  // Remove duplicates: partners share a connection and a chat box.
  std::ranges::sort(listeners);
  listeners.erase(std::unique(listeners.begin(), listeners.end()), listeners.end());

  queued_listeners_ += listeners.size();
  if (!listeners.empty()) queue_.push_back({std::move(line), std::move(listeners), {}});
}

void ChatQueue::flush(World& world, Profiles& profiles) {
  slow_listeners_.send_notices(world);

  Message batch;
  const auto send_batch = [&] {
    if (batch.lines.empty()) return;
    send(world, profiles, profiles.clients(), batch);
    world.send_to_spectators(batch);
    batch.lines.clear();
  };

  for (std::size_t shared = 0; !queue_.empty() && shared < max_shared_lines_per_tick;) {
    QueuedLine queued = std::move(queue_.front());
    queue_.pop_front();
    queued_listeners_ -= queued.listeners.size();

    if (queued.listeners.size() != 1) ++shared;
    if (queued.listeners.empty() && queued.excluded.empty()) {
      // Slow listeners skip whole messages, so skippable lines are not batched with other lines.
      if (!batch.lines.empty() && is_public(batch.lines[0]) != is_public(queued.line)) {
        send_batch();
      }
      batch.lines.push_back(std::move(queued.line));
    } else {
      send_batch();
      const Message message{.lines = {std::move(queued.line)}};
      if (queued.listeners.empty()) {
        queued.listeners = profiles.clients();
        world.send_to_spectators(message);
      }
      remove_excluded(queued.listeners, queued.excluded);
      send(world, profiles, std::move(queued.listeners), message);
    }
  }
  send_batch();
}

void ChatQueue::send(World& world, Profiles& profiles, std::vector<ClientId> listeners,
                     const Message& message) {
  const Line& first = message.lines.front();
  if (is_public(first) || first.channel == ChatChannel::party) {
    std::erase_if(listeners, [&](ClientId client) {
      const bool skippable = is_public(first) || SlowListeners::is_backlog_full(world, client);
      return skippable && slow_listeners_.try_skip(world, client, message.lines.size());
    });
  }

  if (first.channel == ChatChannel::named) {
    const auto older = std::ranges::stable_partition(listeners, [&](ClientId client) {
      const Profile* profile = profiles.find_by_seat(client, 0);
      return profile != nullptr && profile->feature_level >= named_channels_feature_level;
    });
    if (!older.empty()) world.send(older, as_notices(first));
    listeners.erase(older.begin(), older.end());
  }
  world.send(listeners, message);
}

}  // namespace cubes
