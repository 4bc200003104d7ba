// Opening and binding a socket, which is nearly the same on every system.
#pragma once

#include <string>
#include <system_error>

#include "net/platform/platform.hpp"
#include "net/platform/socket_address.hpp"

namespace tickwire {

/// Owns a socket that never blocks and that no child process inherits.
class NativeSocket {
 public:
  /// `type` is SOCK_DGRAM or SOCK_STREAM. The wildcard address accepts both families, or only IPv4
  /// if the system has no IPv6. Throws std::system_error.
  NativeSocket(const Address& address, int type);
  NativeSocket(NativeSocket&& other) noexcept;
  NativeSocket& operator=(NativeSocket&&) = delete;
  ~NativeSocket();

  /// A failure is ignored: the socket still works, if less well, in a sandbox that lacks an option.
  void set_option(int level, int name, int value) const;
  /// Throws std::system_error.
  void bind();
  /// The caller must close the handle.
  [[nodiscard]] SocketHandle release();

  [[nodiscard]] SocketHandle handle() const { return handle_; }
  [[nodiscard]] int family() const { return family_; }
  /// After `bind`, this has the port that the system assigned.
  [[nodiscard]] const Address& address() const { return address_; }

 private:
  Address address_;
  int family_;
  SocketHandle handle_;
};

/// Throws Error, with the cause and what to do about it.
NativeSocket bind_udp(const SocketOptions& options);
/// Throws std::system_error.
NativeSocket listen_tcp(const Address& address);

// posix/ and windows/ implement the functions below.

inline constexpr auto no_socket = static_cast<SocketHandle>(-1);

/// Call this before any other use of the system's sockets or resolver.
void start_sockets();
/// Returns `no_socket` on failure. No other socket can share the UDP port that this one binds.
SocketHandle create_socket(int family, int type);
void close_socket(SocketHandle socket);
/// Errors that a user can fix compare equal to a std::errc.
std::error_code last_socket_error();
/// Like getaddrinfo, but also finds non-ASCII names in the DNS.
int find_addresses(const std::string& host, const addrinfo& hints, addrinfo** found);
std::string describe_lookup_error(int error);

std::unique_ptr<Socket> open_udp_socket(const SocketOptions& options);
/// The socket must come from `open_udp_socket`.
SocketHandle handle_of(const Socket& udp_socket);

}  // namespace tickwire
