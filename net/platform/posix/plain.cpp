// Implements extensions.hpp with only POSIX calls, for systems such as macOS.
#include <climits>

#include "net/platform/interfaces.hpp"
#include "net/platform/posix/extensions.hpp"

namespace tickwire {
namespace {

bool send_one(int socket, msghdr header) {
  if (header.msg_controllen > 0 && sendmsg(socket, &header, 0) >= 0) return true;

  // Let the system choose the source. For a broadcast, macOS reports the broadcast address as the
  // local one, and a reply cannot be sent from there. macOS also refuses an empty control buffer.
  header.msg_control = nullptr;
  header.msg_controllen = 0;
  return sendmsg(socket, &header, 0) >= 0;
}

}  // namespace

std::size_t receive_batch(int socket, std::span<BatchEntry> batch) {
  std::size_t count = 0;
  for (; count < batch.size(); ++count) {
    const ssize_t size = recvmsg(socket, &batch[count].msg_hdr, 0);
    if (size < 0) break;
    batch[count].msg_len = static_cast<unsigned>(size);
  }
  return count;
}

std::size_t send_batch(int socket, std::span<BatchEntry> batch) {
  std::size_t count = 0;
  while (count < batch.size() && send_one(socket, batch[count].msg_hdr)) ++count;
  return count;
}

void sleep_until(Time deadline) {
  const timespec time = to_timespec(time_until(deadline));
  nanosleep(&time, nullptr);
}

std::vector<Address> list_neighbours() {
  return {};
}

bool Poller::wait(std::span<pollfd> entries, Time deadline) {
  const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(time_until(deadline));
  return poll(entries.data(), entries.size(), std::min<std::int64_t>(timeout.count(), INT_MAX)) > 0;
}

}  // namespace tickwire
