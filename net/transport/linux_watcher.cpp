#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "transport/linux.hpp"
#include "transport/socket_watcher.hpp"

namespace tickwire {
namespace {

Error cannot_watch() {
  return Error{"cannot watch a socket: " + std::generic_category().message(errno)};
}

}  // namespace

SocketWatcher::SocketWatcher() : handle_{epoll_create1(EPOLL_CLOEXEC)} {
  if (handle_ < 0) throw cannot_watch();
}

SocketWatcher::~SocketWatcher() {
  close(handle_);
}

void SocketWatcher::watch(Socket& socket) {
  epoll_event event{.events = EPOLLIN, .data = {.ptr = &socket}};
  if (epoll_ctl(handle_, EPOLL_CTL_ADD, descriptor_of(socket), &event) != 0) throw cannot_watch();
}

std::vector<Socket*> SocketWatcher::wait(Time deadline) {
  // epoll_wait's own timeout counts in whole milliseconds.
  if (!await_readable(handle_, deadline)) return {};

  std::array<epoll_event, 64> events{};
  std::vector<Socket*> ready(std::max(epoll_wait(handle_, events.data(), events.size(), 0), 0));
  for (std::size_t i = 0; i < ready.size(); ++i) {
    ready[i] = static_cast<Socket*>(events[i].data.ptr);
  }
  return ready;
}

}  // namespace tickwire
