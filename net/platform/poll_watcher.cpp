// SocketWatcher for the systems that have no epoll.
#include <algorithm>

#include "net/platform/poller.hpp"
#include "net/platform/socket_watcher.hpp"

namespace tickwire {

struct SocketWatcher::State {
  Poller poller;
  std::vector<pollfd> entries;
  /// Parallel to `entries`.
  std::vector<Socket*> sockets;
};

SocketWatcher::SocketWatcher() : state_{std::make_unique<State>()} {}

SocketWatcher::~SocketWatcher() = default;

void SocketWatcher::watch(Socket& socket) {
  state_->entries.push_back(state_->poller.add(handle_of(socket)));
  state_->sockets.push_back(&socket);
}

void SocketWatcher::unwatch(Socket& socket) {
  auto& [poller, entries, sockets] = *state_;
  const auto found = std::ranges::find(sockets, &socket);
  entries.erase(entries.begin() + (found - sockets.begin()));
  sockets.erase(found);
}

std::vector<Socket*> SocketWatcher::wait(Time deadline) {
  auto& [poller, entries, sockets] = *state_;
  if (!poller.wait(entries, deadline)) return {};

  std::vector<Socket*> ready;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].revents != 0) ready.push_back(sockets[i]);
  }
  return ready;
}

}  // namespace tickwire
