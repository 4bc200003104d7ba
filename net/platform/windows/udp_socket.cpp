// A UDP socket on Windows, which has no batches and does not say when a datagram arrived.
#include <array>

#include "net/platform/poller.hpp"

namespace tickwire {
namespace {

// So that a flood of oversized datagrams or of errors cannot keep `receive` from returning.
constexpr int max_skipped_per_call = 1024;

// SIO_UDP_CONNRESET and SIO_UDP_NETRESET. mingw-w64 10 lacks the second.
constexpr std::array<DWORD, 2> report_icmp_errors{_WSAIOW(IOC_VENDOR, 12), _WSAIOW(IOC_VENDOR, 15)};

struct ControlBuffer {
  alignas(WSACMSGHDR) std::array<char, WSA_CMSG_SPACE(sizeof(IN_PKTINFO)) +
                                           WSA_CMSG_SPACE(sizeof(IN6_PKTINFO))> bytes{};
};

template <typename Value>
Value read_control(const WSACMSGHDR* message) {
  Value value;
  std::memcpy(&value, WSA_CMSG_DATA(message), sizeof value);
  return value;
}

template <typename Value>
WSABUF write_control(ControlBuffer& buffer, int level, int type, const Value& value) {
  auto* const message =
      new (buffer.bytes.data()) WSACMSGHDR{WSA_CMSG_LEN(sizeof value), level, type};
  std::memcpy(WSA_CMSG_DATA(message), &value, sizeof value);
  return {WSA_CMSG_SPACE(sizeof value), buffer.bytes.data()};
}

// An IPv4 source needs IN_PKTINFO, even on a dual-stack socket.
WSABUF choose_source(ControlBuffer& buffer, const Route& route) {
  const Ip& source = route.local_ip;
  if (source == Ip{}) return {};
  if (is_ipv4(source)) {
    return write_control(buffer, IPPROTO_IP, IP_PKTINFO, IN_PKTINFO{to_in_addr(source)});
  }
  return write_control(buffer, IPPROTO_IPV6, IPV6_PKTINFO,
                       IN6_PKTINFO{to_in6_addr(source), route.remote.scope});
}

// The local address that a datagram was sent to. All zeros for a broadcast or multicast address,
// which cannot be the source of a reply.
Ip destination_address(WSAMSG& message) {
  if ((message.dwFlags & (MSG_BCAST | MSG_MCAST)) != 0) return {};

  for (WSACMSGHDR* c = WSA_CMSG_FIRSTHDR(&message); c != nullptr;
       c = WSA_CMSG_NXTHDR(&message, c)) {
    if (c->cmsg_level == IPPROTO_IP && c->cmsg_type == IP_PKTINFO) {
      return to_ip(read_control<IN_PKTINFO>(c).ipi_addr);
    }
    if (c->cmsg_level == IPPROTO_IPV6 && c->cmsg_type == IPV6_PKTINFO) {
      return to_ip(read_control<IN6_PKTINFO>(c).ipi6_addr);
    }
  }
  return {};
}

class UdpSocket final : public Socket {
 public:
  explicit UdpSocket(const SocketOptions& options)
      : socket_{bind_udp(options)},
        entry_{poller_.add(handle())},
        received_(options.max_datagram_bytes) {
    // Otherwise each datagram to a closed port makes a later call fail, even one for another peer.
    for (const DWORD code : report_icmp_errors) control(code, BOOL{FALSE}, nullptr, 0);

    if (!control(SIO_GET_EXTENSION_FUNCTION_POINTER, GUID WSAID_WSARECVMSG,
                 static_cast<void*>(&receive_message_), sizeof receive_message_)) {
      throw Error{"cannot read from a UDP socket: " + last_socket_error().message()};
    }
  }

  std::optional<Datagram> receive() override {
    for (int skipped = 0; skipped < max_skipped_per_call; ++skipped) {
      SocketAddress from{};
      ControlBuffer buffer;
      WSABUF payload{static_cast<ULONG>(received_.size()),
                     reinterpret_cast<char*>(received_.data())};
      WSAMSG message{
          &from.any, sizeof from, &payload, 1, {sizeof buffer.bytes, buffer.bytes.data()}};

      DWORD size = 0;
      if (receive_message_(handle(), &message, &size, nullptr, nullptr) == 0) {
        return Datagram{.route = {to_address(from.any), destination_address(message)},
                        .bytes = {received_.data(), size},
                        .arrived = std::chrono::steady_clock::now()};
      }
      // These errors affect only one datagram, and more may be queued behind it.
      const int error = WSAGetLastError();
      if (error != WSAEMSGSIZE && error != WSAECONNRESET && error != WSAENETRESET) break;
    }
    return std::nullopt;
  }

  void send(const Route& route, Bytes bytes) override {
    SocketAddress to = to_system(route.remote, socket_.family());
    ControlBuffer buffer;
    WSABUF payload{static_cast<ULONG>(bytes.size()),
                   const_cast<char*>(reinterpret_cast<const char*>(bytes.data()))};
    WSAMSG message{&to.any, to.size(), &payload, 1, choose_source(buffer, route)};

    DWORD size = 0;
    if (WSASendMsg(handle(), &message, 0, &size, nullptr, nullptr) != 0) ++send_errors_;
  }

  void flush() override {}

  void wait(Time deadline) override { poller_.wait({&entry_, 1}, deadline); }

  [[nodiscard]] Address address() const override { return socket_.address(); }
  [[nodiscard]] std::uint64_t send_errors() const override { return send_errors_; }
  [[nodiscard]] std::size_t capacity() const override { return 0; }

  [[nodiscard]] SOCKET handle() const { return socket_.handle(); }

 private:
  template <typename Input>
  bool control(DWORD code, Input input, void* output, DWORD output_bytes) {
    DWORD returned = 0;
    return WSAIoctl(handle(), code, &input, sizeof input, output, output_bytes, &returned, nullptr,
                    nullptr) == 0;
  }

  Poller poller_;
  NativeSocket socket_;
  pollfd entry_;
  LPFN_WSARECVMSG receive_message_ = nullptr;
  std::vector<std::byte> received_;
  std::uint64_t send_errors_ = 0;
};

}  // namespace

std::unique_ptr<Socket> open_udp_socket(const SocketOptions& options) {
  return std::make_unique<UdpSocket>(options);
}

SocketHandle handle_of(const Socket& udp_socket) {
  return dynamic_cast<const UdpSocket&>(udp_socket).handle();
}

}  // namespace tickwire
