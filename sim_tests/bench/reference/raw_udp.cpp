// A reference server that only calls recvmmsg and sendmmsg: the least CPU that the traffic can
// cost.
#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <vector>

#include "sim_tests/bench/reference/tick_loop.hpp"

namespace reference {
namespace {

constexpr int batch_size = 64;
using DatagramBuffer = std::array<char, 1500>;

int checked(int result, const char* call) {
  if (result < 0) throw std::system_error{errno, std::generic_category(), call};
  return result;
}

int open_socket() {
  return checked(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0), "socket");
}

sockaddr_in loopback(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

mmsghdr header_for(sockaddr_in& address, iovec& payload) {
  return {.msg_hdr = {.msg_name = &address,
                      .msg_namelen = sizeof address,
                      .msg_iov = &payload,
                      .msg_iovlen = 1}};
}

class RawUdpServer {
 public:
  explicit RawUdpServer(const Workload& workload)
      : workload_{workload}, clients_(workload.clients) {
    setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &server_buffer_bytes, sizeof server_buffer_bytes);
    socklen_t length = sizeof address_;
    checked(bind(socket_, reinterpret_cast<sockaddr*>(&address_), length), "bind");
    checked(getsockname(socket_, reinterpret_cast<sockaddr*>(&address_), &length), "getsockname");

    for (int i = 0; i < batch_size; ++i) {
      payloads_[i] = {buffers_[i].data(), buffers_[i].size()};
      in_[i] = header_for(senders_[i], payloads_[i]);
    }
  }

  [[nodiscard]] std::uint16_t port() const { return ntohs(address_.sin_port); }

  // A datagram starts with its client's number.
  int read() {
    int total = 0;
    for (int count = batch_size; count == batch_size;) {
      count = recvmmsg(socket_, in_.data(), batch_size, 0, nullptr);
      for (int i = 0; i < count; ++i, ++total) {
        unsigned client = 0;
        std::memcpy(&client, buffers_[i].data(), sizeof client);
        if (client < clients_.size()) clients_[client] = senders_[i];
      }
    }
    return total;
  }

  void write(std::int64_t tick) {
    iovec payload{buffers_[0].data(), static_cast<std::size_t>(workload_.down_bytes)};
    out_.clear();
    for (int client = 0; client < workload_.clients; ++client) {
      if (clients_[client].sin_port == 0 || !workload_.sends_to(client, tick)) continue;
      out_.push_back(header_for(clients_[client], payload));
    }
    for (std::size_t done = 0; done < out_.size();) {
      done += checked(sendmmsg(socket_, &out_[done], out_.size() - done, 0), "sendmmsg");
    }
  }

 private:
  Workload workload_;
  int socket_ = open_socket();
  sockaddr_in address_ = loopback(0);
  std::vector<sockaddr_in> clients_;

  std::array<DatagramBuffer, batch_size> buffers_{};
  std::array<iovec, batch_size> payloads_{};
  std::array<sockaddr_in, batch_size> senders_{};
  std::array<mmsghdr, batch_size> in_{};
  std::vector<mmsghdr> out_;
};

}  // namespace

void serve_raw_udp(const Workload& workload) {
  RawUdpServer server{workload};
  run_server(server.port(), [&](std::int64_t tick) {
    const int received = server.read();
    server.write(tick);
    return received;
  });
}

void load_raw_udp(const Workload& workload) {
  const sockaddr_in server = loopback(workload.port);
  std::vector<int> sockets(workload.clients);
  for (int& descriptor : sockets) {
    descriptor = open_socket();
    checked(connect(descriptor, reinterpret_cast<const sockaddr*>(&server), sizeof server),
            "connect");
  }

  DatagramBuffer buffer{};
  run_clients(workload.clients, [&](int client, std::int64_t tick) {
    int received = 0;
    while (recv(sockets[client], buffer.data(), buffer.size(), 0) > 0) ++received;
    if (!workload.client_sends(client, tick)) return received;
    std::memcpy(buffer.data(), &client, sizeof client);
    send(sockets[client], buffer.data(), workload.up_bytes, 0);
    return received;
  });
}

}  // namespace reference
