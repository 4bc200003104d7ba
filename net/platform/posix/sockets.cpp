// POSIX's part of ../native_socket.hpp.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>

#include "net/platform/poller.hpp"

namespace tickwire {

void start_sockets() {}

SocketHandle create_socket(int family, int type) {
#ifdef SOCK_CLOEXEC
  // Set the flag atomically, or a process that another thread starts could inherit the socket.
  const int handle = socket(family, type | SOCK_CLOEXEC, 0);
#else
  const int handle = socket(family, type, 0);
#endif
  if (handle < 0) return no_socket;
  fcntl(handle, F_SETFD, FD_CLOEXEC);
  fcntl(handle, F_SETFL, O_NONBLOCK);

  // A restarted server must not wait until its old connections have timed out.
  const int on = 1;
  if (type == SOCK_STREAM) setsockopt(handle, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  return handle;
}

void close_socket(SocketHandle socket) {
  close(socket);
}

std::error_code last_socket_error() {
  return {errno, std::generic_category()};
}

// Hosts files and mDNS store a non-ASCII name as typed, so try that first. The DNS needs Punycode,
// which macOS produces by itself, and glibc produces from the locale's encoding given AI_IDN.
int find_addresses(const std::string& host, const addrinfo& hints, addrinfo** found) {
  int error = getaddrinfo(host.c_str(), nullptr, &hints, found);
#ifdef AI_IDN
  if (error == 0 || std::ranges::all_of(host, [](unsigned char byte) { return byte < 0x80; })) {
    return error;
  }
  if (locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)) {
    addrinfo encoded = hints;
    encoded.ai_flags |= AI_IDN;
    locale_t previous = uselocale(utf8);
    error = getaddrinfo(host.c_str(), nullptr, &encoded, found);
    uselocale(previous);
    freelocale(utf8);
  }
#endif
  return error;
}

std::string describe_lookup_error(int error) {
  return gai_strerror(error);
}

pollfd Poller::add(SocketHandle socket) {
  return {.fd = socket, .events = POLLIN};
}

}  // namespace tickwire
