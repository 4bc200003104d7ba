// Windows' part of ../native_socket.hpp.
#include "net/platform/native_socket.hpp"

namespace tickwire {

// There is no WSACleanup, since a thread may still be looking up a name at exit.
void start_sockets() {
  [[maybe_unused]] static const int started = [] {
    WSADATA data{};
    return WSAStartup(MAKEWORD(2, 2), &data);
  }();
}

SocketHandle create_socket(int family, int type) {
  start_sockets();
  // WSASendMsg refuses a socket without the first flag.
  const SOCKET handle =
      WSASocketW(family, type, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
  if (handle == INVALID_SOCKET) return no_socket;

  u_long on = 1;
  ioctlsocket(handle, FIONBIO, &on);
  // Otherwise a second server could bind the port on a specific address and take over our players.
  // UDP only: a TCP port would stay in use for as long as an old connection lingers.
  if (type == SOCK_DGRAM) {
    setsockopt(handle, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<char*>(&on), sizeof on);
  }
  return handle;
}

void close_socket(SocketHandle socket) {
  closesocket(socket);
}

std::error_code last_socket_error() {
  switch (const int error = WSAGetLastError()) {
    // A port that another socket holds exclusively, or that Windows has reserved, gives WSAEACCES.
    case WSAEACCES:
    case WSAEADDRINUSE:
      return make_error_code(std::errc::address_in_use);
    case WSAEADDRNOTAVAIL:
      return make_error_code(std::errc::address_not_available);
    case WSAEAFNOSUPPORT:
      return make_error_code(std::errc::address_family_not_supported);
    default:
      return {error, std::system_category()};
  }
}

// Windows encodes a non-ASCII name itself. The program's manifest makes it read `host` as UTF-8.
int find_addresses(const std::string& host, const addrinfo& hints, addrinfo** found) {
  return getaddrinfo(host.c_str(), nullptr, &hints, found);
}

// gai_strerror is not thread-safe on Windows.
std::string describe_lookup_error(int error) {
  return std::system_category().message(error);
}

}  // namespace tickwire
