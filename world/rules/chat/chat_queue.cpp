#include "world/rules/chat/chat_queue.hpp"

#include <algorithm>

namespace cubes {
namespace {

bool is_public(const Line& line) {
  return line.channel == Channel::world || line.channel == Channel::say;
}

std::vector<ClientId> all_clients(const People& people) {
  std::vector<ClientId> clients;
  for (const auto& [id, person] : people.all()) {
    if (person.seat.index == 0) clients.push_back(person.seat.client);
  }
  return clients;
}

}  // namespace

void Outbox::to_all(Line line) {
  waiting_.push_back({std::move(line), {}});
}

void Outbox::to_some(std::vector<ClientId> listeners, Line line) {
  // Partners share a connection, and a chat box.
  std::ranges::sort(listeners);
  listeners.erase(std::unique(listeners.begin(), listeners.end()), listeners.end());

  waiting_listeners_ += listeners.size();
  if (!listeners.empty()) waiting_.push_back({std::move(line), std::move(listeners)});
}

void Outbox::flush(World& world, const People& people) {
  slow_listeners_.send_notices(world);

  Message batch;
  const auto send_batch = [&] {
    if (!batch.lines.empty()) send(world, all_clients(people), batch);
    batch.lines.clear();
  };

  for (std::size_t shared = 0; !waiting_.empty() && shared < shared_lines_per_tick;) {
    Letter letter = std::move(waiting_.front());
    waiting_.pop_front();
    waiting_listeners_ -= letter.listeners.size();

    if (letter.listeners.size() != 1) ++shared;
    if (letter.listeners.empty()) {
      // A message is skipped whole or not at all.
      if (!batch.lines.empty() && is_public(batch.lines[0]) != is_public(letter.line)) {
        send_batch();
      }
      batch.lines.push_back(std::move(letter.line));
    } else {
      send_batch();
      send(world, std::move(letter.listeners), Message{.lines = {std::move(letter.line)}});
    }
  }
  send_batch();
}

void Outbox::send(World& world, std::vector<ClientId> listeners, const Message& message) {
  const Line& first = message.lines.front();
  if (is_public(first) || first.channel == Channel::party) {
    std::erase_if(listeners, [&](ClientId client) {
      const bool at_risk = is_public(first) || SlowListeners::takes_nothing(world, client);
      return at_risk && slow_listeners_.skips(world, client, message.lines.size());
    });
  }
  world.send(listeners, message);
}

}  // namespace cubes
