// SocketWatcher on Linux, with epoll.
#include "net/platform/socket_watcher.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <array>

#include "net/platform/poller.hpp"

namespace tickwire {
namespace {

Error cannot_watch() {
  return Error{"cannot watch a socket: " + last_socket_error().message()};
}

}  // namespace

struct SocketWatcher::State {
  int epoll = epoll_create1(EPOLL_CLOEXEC);
};

SocketWatcher::SocketWatcher() : state_{std::make_unique<State>()} {
  if (state_->epoll < 0) throw cannot_watch();
}

SocketWatcher::~SocketWatcher() {
  close(state_->epoll);
}

void SocketWatcher::watch(Socket& socket) {
  epoll_event event{.events = EPOLLIN, .data = {.ptr = &socket}};
  if (epoll_ctl(state_->epoll, EPOLL_CTL_ADD, handle_of(socket), &event) != 0) throw cannot_watch();
}

void SocketWatcher::unwatch(Socket& socket) {
  epoll_ctl(state_->epoll, EPOLL_CTL_DEL, handle_of(socket), nullptr);
}

std::vector<Socket*> SocketWatcher::wait(Time deadline) {
  // epoll_wait's own timeout counts in whole milliseconds.
  Poller poller;
  pollfd entry = poller.add(state_->epoll);
  if (!poller.wait({&entry, 1}, deadline)) return {};

  std::array<epoll_event, 64> events{};
  const int count = epoll_wait(state_->epoll, events.data(), events.size(), 0);
  std::vector<Socket*> ready(std::max(count, 0));
  for (std::size_t i = 0; i < ready.size(); ++i) {
    ready[i] = static_cast<Socket*>(events[i].data.ptr);
  }
  return ready;
}

}  // namespace tickwire
