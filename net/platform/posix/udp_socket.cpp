// A UDP socket on a POSIX system, which reads and writes in batches.
#include <sys/time.h>

#include <utility>

#include "net/platform/posix/extensions.hpp"

namespace tickwire {
namespace {

using std::chrono::steady_clock;
using std::chrono::system_clock;

constexpr std::size_t busy_batch = 64;
constexpr std::size_t default_read_batch = 4;
// A network driver uses a whole buffer of this size for each datagram, however small.
constexpr int buffer_bytes_per_datagram = 2304;
// So that a flood of oversized datagrams cannot keep `receive` from returning.
constexpr int max_batches_per_call = 16;
// For this long after a partly filled batch, assume that there is nothing more to read.
constexpr Duration short_batch_timeout = std::chrono::milliseconds{1};

/// Storage for everything that one BatchEntry points to, except the payload's bytes.
struct DatagramMetadata {
  SocketAddress address;
  iovec payload;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timeval)) + CMSG_SPACE(sizeof(in_pktinfo)) +
                                        CMSG_SPACE(sizeof(in6_pktinfo))> control;
};

struct DatagramBatch {
  explicit DatagramBatch(std::size_t size) : headers(size), metadata(size) {}

  msghdr& reset(std::size_t index) {
    DatagramMetadata& meta = metadata[index];
    return headers[index].msg_hdr = {.msg_name = &meta.address,
                                     .msg_namelen = sizeof meta.address,
                                     .msg_iov = &meta.payload,
                                     .msg_iovlen = 1,
                                     .msg_control = meta.control.data(),
                                     .msg_controllen = sizeof meta.control};
  }

  std::vector<BatchEntry> headers;
  std::vector<DatagramMetadata> metadata;
  std::size_t used = 0;
};

template <typename Value>
Value read_control(const cmsghdr* message) {
  Value value;
  std::memcpy(&value, CMSG_DATA(message), sizeof value);
  return value;
}

template <typename Value>
void write_control(msghdr& header, int level, int type, const Value& value) {
  cmsghdr* message = CMSG_FIRSTHDR(&header);
  *message = {.cmsg_len = CMSG_LEN(sizeof value), .cmsg_level = level, .cmsg_type = type};
  std::memcpy(CMSG_DATA(message), &value, sizeof value);
  header.msg_controllen = CMSG_SPACE(sizeof value);
}

void choose_source(msghdr& header, const Ip& source) {
  if (source == Ip{}) {
    header.msg_controllen = 0;
  } else if (is_ipv4(source)) {
    write_control(header, IPPROTO_IP, IP_PKTINFO, in_pktinfo{.ipi_spec_dst = to_in_addr(source)});
  } else {
    write_control(header, IPPROTO_IPV6, IPV6_PKTINFO, in6_pktinfo{to_in6_addr(source)});
  }
}

class UdpSocket final : public Socket {
 public:
  explicit UdpSocket(const SocketOptions& options)
      : socket_{bind_udp(options)},
        slot_bytes_{options.max_datagram_bytes},
        in_{options.busy ? busy_batch : default_read_batch},
        in_bytes_{std::make_unique_for_overwrite<std::byte[]>(in_.headers.size() * slot_bytes_)},
        out_{options.busy ? busy_batch : 1} {
    socket_.set_option(SOL_SOCKET, SO_TIMESTAMP, 1);
    for (std::size_t i = 0; i < in_.headers.size(); ++i) {
      in_.metadata[i].payload = {&in_bytes_[i * slot_bytes_], slot_bytes_};
      in_.reset(i);
    }
  }

  ~UdpSocket() override { flush(); }

  std::optional<Datagram> receive() override {
    for (int batches = 0;; ++batches) {
      while (next_in_ < in_.used) {
        BatchEntry& message = in_.headers[next_in_++];
        if ((message.msg_hdr.msg_flags & MSG_TRUNC) == 0) return to_datagram(message);
      }
      if (batches == max_batches_per_call || !read_batch()) return std::nullopt;
    }
  }

  void send(const Route& route, Bytes bytes) override {
    DatagramMetadata& meta = out_.metadata[out_.used];
    meta = {.address = to_system(route.remote, socket_.family()),
            .payload = {nullptr, bytes.size()}};
    msghdr& header = out_.reset(out_.used);
    header.msg_namelen = meta.address.size();
    choose_source(header, route.local_ip);
    out_bytes_.insert(out_bytes_.end(), bytes.begin(), bytes.end());
    if (++out_.used == out_.headers.size()) flush();
  }

  void flush() override {
    std::byte* payload = out_bytes_.data();
    for (DatagramMetadata& meta : std::span{out_.metadata}.first(out_.used)) {
      meta.payload.iov_base = payload;
      payload += meta.payload.iov_len;
    }

    // A call stops at the first failure, and reports it only when that is the first datagram.
    for (std::size_t done = 0; done < out_.used;) {
      const std::size_t sent = send_batch(handle(), {&out_.headers[done], out_.used - done});
      if (sent == 0) ++send_errors_;
      done += std::max<std::size_t>(sent, 1);
    }
    out_.used = 0;
    out_bytes_.clear();
  }

  void wait(Time deadline) override {
    batch_was_short_ = false;
    if (next_in_ < in_.used) return;

    Poller poller;
    pollfd entry = poller.add(handle());
    poller.wait({&entry, 1}, deadline);
  }

  [[nodiscard]] Address address() const override { return socket_.address(); }
  [[nodiscard]] std::uint64_t send_errors() const override { return send_errors_; }
  [[nodiscard]] std::size_t capacity() const override {
    int bytes = 0;
    socklen_t length = sizeof bytes;
    getsockopt(handle(), SOL_SOCKET, SO_RCVBUF, &bytes, &length);
    return bytes / buffer_bytes_per_datagram;
  }

  [[nodiscard]] int handle() const { return socket_.handle(); }

 private:
  bool read_batch() {
    const Time began = steady_clock::now();
    if (std::exchange(batch_was_short_, false) && began - read_at_ < short_batch_timeout) {
      return false;
    }

    for (std::size_t i = 0; i < in_.used; ++i) in_.reset(i);
    in_.used = receive_batch(handle(), in_.headers);
    next_in_ = 0;

    earliest_arrival_ = std::max(earliest_arrival_, emptied_at_);
    if (in_.used < in_.headers.size()) emptied_at_ = began;
    if (in_.used == 0) return false;

    batch_was_short_ = in_.used < in_.headers.size();
    read_at_ = steady_clock::now();
    read_at_wall_ = system_clock::now().time_since_epoch();
    return true;
  }

  Datagram to_datagram(BatchEntry& message) {
    msghdr& header = message.msg_hdr;
    Datagram datagram{
        .route = {.remote = to_address(*static_cast<const sockaddr*>(header.msg_name))},
        .bytes = {static_cast<const std::byte*>(header.msg_iov->iov_base), message.msg_len},
        .arrived = read_at_};

    Ip& local_ip = datagram.route.local_ip;
    for (cmsghdr* c = CMSG_FIRSTHDR(&header); c != nullptr; c = CMSG_NXTHDR(&header, c)) {
      if (c->cmsg_level == IPPROTO_IP && c->cmsg_type == IP_PKTINFO) {
        // For a broadcast, ipi_spec_dst is our own address, from which a reply can be sent. macOS
        // fills in only ipi_addr.
        const auto info = read_control<in_pktinfo>(c);
        local_ip = to_ip(info.ipi_spec_dst.s_addr != 0 ? info.ipi_spec_dst : info.ipi_addr);
      } else if (c->cmsg_level == IPPROTO_IPV6 && c->cmsg_type == IPV6_PKTINFO) {
        const in6_addr local = read_control<in6_pktinfo>(c).ipi6_addr;
        if (local_ip == Ip{} && !IN6_IS_ADDR_MULTICAST(&local)) local_ip = to_ip(local);
      } else if (c->cmsg_level == SOL_SOCKET && c->cmsg_type == SCM_TIMESTAMP) {
        const auto stamp = read_control<timeval>(c);
        datagram.arrived -= read_at_wall_ - std::chrono::seconds{stamp.tv_sec} -
                            std::chrono::microseconds{stamp.tv_usec};
      }
    }

    // The timestamp is from the wall clock, which may have jumped.
    datagram.arrived = earliest_arrival_ =
        std::clamp(datagram.arrived, earliest_arrival_, read_at_);
    return datagram;
  }

  NativeSocket socket_;

  std::size_t slot_bytes_;
  DatagramBatch in_;
  std::unique_ptr<std::byte[]> in_bytes_;
  std::size_t next_in_ = 0;
  bool batch_was_short_ = false;
  Time emptied_at_ = steady_clock::now();
  Time earliest_arrival_;
  Time read_at_;
  Duration read_at_wall_{};

  DatagramBatch out_;
  std::vector<std::byte> out_bytes_;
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
