#include "net/platform/native_socket.hpp"

#include <fmt/format.h>

#include <utility>

#include "net/platform/address.hpp"

namespace tickwire {
namespace {

constexpr int busy_buffer_bytes = 4 << 20;
// Holds the chunks of a blob that a server sends on one tick.
constexpr int client_buffer_bytes = 256 << 10;

[[noreturn]] void throw_bind_error(std::error_code error, const Address& address) {
  using std::errc;
  if (error == errc::address_in_use && address.port != 0) throw PortInUse{address.port};
  if (error == errc::too_many_files_open) {
    throw Error{"too many open files for another socket; raise the limit with 'ulimit -n 65536'"};
  }
  if (error == errc::address_not_available) {
    throw Error{fmt::format("{} is not an address of this machine; '{}' lists them",
                            format_ip(address.ip), address_command)};
  }
  if (error == errc::permission_denied && address.port != 0 && address.port < 1024) {
    throw Error{fmt::format("port {} needs root; choose one from 1024 up", address.port)};
  }
  throw Error{
      fmt::format("cannot open a UDP socket on {}: {}", to_string(address), error.message())};
}

}  // namespace

NativeSocket::NativeSocket(const Address& address, int type)
    : address_{address},
      family_{is_ipv4(address.ip) ? AF_INET : AF_INET6},
      handle_{create_socket(family_, type)} {
  if (handle_ == no_socket && address.ip == Ip{} &&
      last_socket_error() == std::errc::address_family_not_supported) {
    family_ = AF_INET;
    handle_ = create_socket(family_, type);
  }
  if (handle_ == no_socket) throw std::system_error{last_socket_error()};
  if (family_ == AF_INET6) set_option(IPPROTO_IPV6, IPV6_V6ONLY, 0);
}

NativeSocket::NativeSocket(NativeSocket&& other) noexcept
    : address_{other.address_}, family_{other.family_}, handle_{other.release()} {}

NativeSocket::~NativeSocket() {
  if (handle_ != no_socket) close_socket(handle_);
}

void NativeSocket::set_option(int level, int name, int value) const {
  setsockopt(handle_, level, name, reinterpret_cast<const char*>(&value), sizeof value);
}

void NativeSocket::bind() {
  SocketAddress local = to_system(address_, family_);
  socklen_t length = local.size();
  if (::bind(handle_, &local.any, length) != 0 || getsockname(handle_, &local.any, &length) != 0) {
    throw std::system_error{last_socket_error()};
  }
  address_ = to_address(local.any);
}

SocketHandle NativeSocket::release() {
  return std::exchange(handle_, no_socket);
}

NativeSocket bind_udp(const SocketOptions& options) try {
  NativeSocket socket{options.bind, SOCK_DGRAM};
  if (!options.outgoing_only && is_wildcard(options.bind.ip)) {
    socket.set_option(IPPROTO_IP, IP_PKTINFO, 1);
    if (socket.family() == AF_INET6) socket.set_option(IPPROTO_IPV6, receive_ipv6_pktinfo, 1);
  }
  if (options.broadcasts) socket.set_option(SOL_SOCKET, SO_BROADCAST, 1);
  if (options.busy) {
    socket.set_option(SOL_SOCKET, SO_RCVBUF, busy_buffer_bytes);
    socket.set_option(SOL_SOCKET, SO_SNDBUF, busy_buffer_bytes);
  } else if (options.outgoing_only) {
    socket.set_option(SOL_SOCKET, SO_RCVBUF, client_buffer_bytes);
  }
  socket.bind();
  return socket;
} catch (const std::system_error& error) {
  throw_bind_error(error.code(), options.bind);
}

NativeSocket listen_tcp(const Address& address) {
  NativeSocket socket{address, SOCK_STREAM};
  socket.bind();
  if (listen(socket.handle(), SOMAXCONN) != 0) throw std::system_error{last_socket_error()};
  return socket;
}

}  // namespace tickwire
