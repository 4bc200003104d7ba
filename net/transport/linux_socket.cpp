// A UDP socket on Linux, which reads and writes in batches.
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "transport/linux.hpp"

namespace tickwire {
namespace {

using std::chrono::steady_clock;
using std::chrono::system_clock;

constexpr std::size_t busy_batch = 64;
constexpr std::size_t quiet_read_batch = 4;
constexpr int busy_buffer_bytes = 4 << 20;
// A network card's driver charges a whole receive buffer, however small the datagram.
constexpr int charged_bytes_per_datagram = 2304;
// So that a flood of oversized datagrams cannot keep `receive` from returning.
constexpr int max_batches_per_call = 16;
// For so long, a short batch is proof enough that there is nothing more to read.
constexpr Duration short_batch_trusted_for = std::chrono::milliseconds{1};

class Descriptor {
 public:
  explicit Descriptor(int number) : number_{number} {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  operator int() const { return number_; }

 private:
  int number_;
};

/// Room for what one mmsghdr points to, but for the payload.
struct Envelope {
  SocketAddress address;
  iovec payload;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec)) + CMSG_SPACE(sizeof(in_pktinfo)) +
                                        CMSG_SPACE(sizeof(in6_pktinfo))> control;
};

struct Batch {
  explicit Batch(std::size_t size) : headers(size), envelopes(size) {}

  msghdr& reset(std::size_t index) {
    Envelope& envelope = envelopes[index];
    return headers[index].msg_hdr = {.msg_name = &envelope.address,
                                     .msg_namelen = sizeof envelope.address,
                                     .msg_iov = &envelope.payload,
                                     .msg_iovlen = 1,
                                     .msg_control = envelope.control.data(),
                                     .msg_controllen = envelope.control.size()};
  }

  std::vector<mmsghdr> headers;
  std::vector<Envelope> envelopes;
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
    in_pktinfo info{};
    std::memcpy(&info.ipi_spec_dst, &source[ipv4_offset], sizeof info.ipi_spec_dst);
    write_control(header, IPPROTO_IP, IP_PKTINFO, info);
  } else {
    in6_pktinfo info{};
    std::memcpy(&info.ipi6_addr, source.data(), sizeof info.ipi6_addr);
    write_control(header, IPPROTO_IPV6, IPV6_PKTINFO, info);
  }
}

// An IPv6 address keeps its family on an IPv4 socket, so that the system refuses it.
SocketAddress to_system(const Address& address, int family) {
  SocketAddress out{};
  if (family == AF_INET && (is_ipv4(address.ip) || address.ip == Ip{})) {
    out.v4 = {.sin_family = AF_INET, .sin_port = htons(address.port)};
    std::memcpy(&out.v4.sin_addr, &address.ip[ipv4_offset], sizeof out.v4.sin_addr);
  } else {
    out.v6 = {
        .sin6_family = AF_INET6, .sin6_port = htons(address.port), .sin6_scope_id = address.scope};
    std::memcpy(&out.v6.sin6_addr, address.ip.data(), sizeof out.v6.sin6_addr);
  }
  return out;
}

[[noreturn]] void fail(int error, const Address& address) {
  if (error == EADDRINUSE && address.port != 0) throw PortInUse{address.port};
  if (error == EMFILE) {
    throw Error{"too many open files for another socket; raise the limit with 'ulimit -n 65536'"};
  }
  if (error == EADDRNOTAVAIL) {
    throw Error{fmt::format("{} is not an address of this machine; 'ip address' lists them",
                            format_ip(address.ip))};
  }
  if (error == EACCES && address.port != 0 && address.port < 1024) {
    throw Error{fmt::format("port {} needs root; choose one from 1024 up", address.port)};
  }
  throw Error{fmt::format("cannot open a UDP socket on {}: {}", to_string(address),
                          std::generic_category().message(error))};
}

int create_socket(const Address& address, int& family) {
  constexpr int type = SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
  family = is_ipv4(address.ip) ? AF_INET : AF_INET6;
  int number = socket(family, type, 0);
  if (number < 0 && errno == EAFNOSUPPORT && address.ip == Ip{}) {
    family = AF_INET;
    number = socket(family, type, 0);
  }
  if (number < 0) fail(errno, address);
  return number;
}

class UdpSocket final : public Socket {
 public:
  explicit UdpSocket(const SocketOptions& options)
      : descriptor_{create_socket(options.bind, family_)},
        slot_bytes_{options.max_datagram_bytes},
        in_{options.busy ? busy_batch : quiet_read_batch},
        in_bytes_{std::make_unique_for_overwrite<std::byte[]>(in_.headers.size() * slot_bytes_)},
        out_{options.busy ? busy_batch : 1} {
    set_option(SOL_SOCKET, SO_TIMESTAMPNS, 1);
    if (family_ == AF_INET6) set_option(IPPROTO_IPV6, IPV6_V6ONLY, 0);
    if (!options.dials_only && is_wildcard(options.bind.ip)) {
      set_option(IPPROTO_IP, IP_PKTINFO, 1);
      if (family_ == AF_INET6) set_option(IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
    }
    if (options.broadcasts) set_option(SOL_SOCKET, SO_BROADCAST, 1);
    if (options.busy) {
      set_option(SOL_SOCKET, SO_RCVBUF, busy_buffer_bytes);
      set_option(SOL_SOCKET, SO_SNDBUF, busy_buffer_bytes);
    }

    SocketAddress local = to_system(options.bind, family_);
    socklen_t length = sizeof local;
    if (bind(descriptor_, &local.any, length) != 0 ||
        getsockname(descriptor_, &local.any, &length) != 0) {
      fail(errno, options.bind);
    }
    address_ = to_address(local.any);

    for (std::size_t i = 0; i < in_.headers.size(); ++i) {
      in_.envelopes[i].payload = {&in_bytes_[i * slot_bytes_], slot_bytes_};
      in_.reset(i);
    }
  }

  ~UdpSocket() override { flush(); }

  std::optional<Datagram> receive() override {
    for (int batches = 0;; ++batches) {
      while (next_in_ < in_.used) {
        mmsghdr& message = in_.headers[next_in_++];
        if ((message.msg_hdr.msg_flags & MSG_TRUNC) == 0) return unwrap(message);
      }
      if (batches == max_batches_per_call || !read_batch()) return std::nullopt;
    }
  }

  void send(const Route& route, Bytes bytes) override {
    Envelope& envelope = out_.envelopes[out_.used];
    envelope = {.address = to_system(route.remote, family_), .payload = {nullptr, bytes.size()}};
    choose_source(out_.reset(out_.used), route.local_ip);
    out_bytes_.insert(out_bytes_.end(), bytes.begin(), bytes.end());
    if (++out_.used == out_.headers.size()) flush();
  }

  void flush() override {
    std::byte* payload = out_bytes_.data();
    for (Envelope& envelope : std::span{out_.envelopes}.first(out_.used)) {
      envelope.payload.iov_base = payload;
      payload += envelope.payload.iov_len;
    }

    // A call stops at the first failure, and reports it only when that is the first datagram.
    for (std::size_t done = 0; done < out_.used;) {
      const int sent = sendmmsg(descriptor_, &out_.headers[done], out_.used - done, 0);
      if (sent <= 0) ++send_errors_;
      done += std::max(sent, 1);
    }
    out_.used = 0;
    out_bytes_.clear();
  }

  void wait(Time deadline) override {
    batch_was_short_ = false;
    if (next_in_ == in_.used) await_readable(descriptor_, deadline);
  }

  [[nodiscard]] Address address() const override { return address_; }
  [[nodiscard]] std::uint64_t send_errors() const override { return send_errors_; }
  [[nodiscard]] std::size_t capacity() const override {
    int bytes = 0;
    socklen_t length = sizeof bytes;
    getsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &bytes, &length);
    return bytes / charged_bytes_per_datagram;
  }

  [[nodiscard]] Bytes upcoming(std::size_t calls) const override {
    const std::size_t index = next_in_ + calls - 1;
    if (index >= in_.used) return {};
    return {&in_bytes_[index * slot_bytes_], in_.headers[index].msg_len};
  }

  void outline(Footprint& footprint) const override {
    footprint.add(*this);
    for (const Batch* batch : {&in_, &out_}) {
      footprint.add_elements(batch->headers);
      footprint.add(batch->envelopes.front());
    }
    footprint.add(out_bytes_.data(), std::min<std::size_t>(out_bytes_.capacity(), 64));
  }

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  // The socket still works, if less well, under a sandbox that lacks one of these.
  void set_option(int level, int name, int value) {
    setsockopt(descriptor_, level, name, &value, sizeof value);
  }

  bool read_batch() {
    const Time began = steady_clock::now();
    if (std::exchange(batch_was_short_, false) && began - read_at_ < short_batch_trusted_for) {
      return false;
    }

    for (std::size_t i = 0; i < in_.used; ++i) in_.reset(i);
    const int count = recvmmsg(descriptor_, in_.headers.data(), in_.headers.size(), 0, nullptr);
    in_.used = std::max(count, 0);
    next_in_ = 0;

    earliest_arrival_ = std::max(earliest_arrival_, emptied_at_);
    if (in_.used < in_.headers.size()) emptied_at_ = began;
    if (in_.used == 0) return false;

    batch_was_short_ = in_.used < in_.headers.size();
    read_at_ = steady_clock::now();
    read_at_wall_ = system_clock::now().time_since_epoch();
    return true;
  }

  Datagram unwrap(mmsghdr& message) {
    msghdr& header = message.msg_hdr;
    Datagram datagram{
        .route = {.remote = to_address(*static_cast<const sockaddr*>(header.msg_name))},
        .bytes = {static_cast<const std::byte*>(header.msg_iov->iov_base), message.msg_len},
        .arrived = read_at_};

    for (cmsghdr* c = CMSG_FIRSTHDR(&header); c != nullptr; c = CMSG_NXTHDR(&header, c)) {
      if (c->cmsg_level == IPPROTO_IP && c->cmsg_type == IP_PKTINFO) {
        // For a broadcast this is our own address, from which a reply can leave.
        datagram.route.local_ip = to_ip(read_control<in_pktinfo>(c).ipi_spec_dst);
      } else if (c->cmsg_level == IPPROTO_IPV6 && c->cmsg_type == IPV6_PKTINFO) {
        const in6_addr local = read_control<in6_pktinfo>(c).ipi6_addr;
        if (!IN6_IS_ADDR_V4MAPPED(&local) && !IN6_IS_ADDR_MULTICAST(&local)) {
          datagram.route.local_ip = to_ip(local);
        }
      } else if (c->cmsg_level == SOL_SOCKET && c->cmsg_type == SCM_TIMESTAMPNS) {
        const auto stamp = read_control<timespec>(c);
        datagram.arrived -=
            read_at_wall_ - std::chrono::seconds{stamp.tv_sec} - Duration{stamp.tv_nsec};
      }
    }

    // The stamp is on the wall clock, which may have been stepped.
    datagram.arrived = earliest_arrival_ =
        std::clamp(datagram.arrived, earliest_arrival_, read_at_);
    return datagram;
  }

  int family_ = AF_UNSPEC;
  Descriptor descriptor_;
  Address address_;

  std::size_t slot_bytes_;
  Batch in_;
  std::unique_ptr<std::byte[]> in_bytes_;
  std::size_t next_in_ = 0;
  bool batch_was_short_ = false;
  Time emptied_at_ = steady_clock::now();
  Time earliest_arrival_;
  Time read_at_;
  Duration read_at_wall_{};

  Batch out_;
  std::vector<std::byte> out_bytes_;
  std::uint64_t send_errors_ = 0;
};

}  // namespace

std::unique_ptr<Socket> open_udp_socket(const SocketOptions& options) {
  return std::make_unique<UdpSocket>(options);
}

int descriptor_of(const Socket& udp_socket) {
  return dynamic_cast<const UdpSocket&>(udp_socket).descriptor();
}

}  // namespace tickwire
