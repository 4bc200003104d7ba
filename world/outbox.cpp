#include "outbox.hpp"

#include <algorithm>

namespace cubes {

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

void Outbox::flush(World& world) {
  Message batch;
  const auto send_batch = [&] {
    if (!batch.lines.empty()) world.broadcast(batch);
    batch.lines.clear();
  };

  for (std::size_t shared = 0; !waiting_.empty() && shared < shared_lines_per_tick;) {
    Letter letter = std::move(waiting_.front());
    waiting_.pop_front();
    waiting_listeners_ -= letter.listeners.size();

    if (letter.listeners.size() != 1) ++shared;
    if (letter.listeners.empty()) {
      batch.lines.push_back(std::move(letter.line));
    } else {
      send_batch();
      world.send(letter.listeners, Message{.lines = {std::move(letter.line)}});
    }
  }
  send_batch();
}

}  // namespace cubes
