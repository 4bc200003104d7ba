#include "sim_tests/bench/virtual/record_replay.hpp"

#include <utility>

namespace bench {
namespace {

using namespace tickwire;

class RecordingSocket final : public Socket {
 public:
  RecordingSocket(std::unique_ptr<Socket> socket, ServerInputLog& log)
      : socket_{std::move(socket)}, log_{log} {}

  std::optional<Datagram> receive() override {
    const std::optional<Datagram> datagram = socket_->receive();
    if (datagram) {
      log_.arrivals.push_back({datagram->route, datagram->arrived, datagram->bytes.size()});
      log_.bytes.insert(log_.bytes.end(), datagram->bytes.begin(), datagram->bytes.end());
    }
    return datagram;
  }

  void send(const Route& route, Bytes bytes) override { socket_->send(route, bytes); }
  void flush() override { socket_->flush(); }
  void wait(Time /*deadline*/) override {}
  [[nodiscard]] Address address() const override { return socket_->address(); }
  [[nodiscard]] std::uint64_t send_errors() const override { return socket_->send_errors(); }

 private:
  std::unique_ptr<Socket> socket_;
  ServerInputLog& log_;
};

class ReplaySocket final : public Socket {
 public:
  ReplaySocket(const ServerInputLog& log, const ServerInputLog::Update& update)
      : log_{log}, update_{update}, unread_{log.bytes} {}

  std::optional<Datagram> receive() override {
    if (next_ == update_.arrivals) return std::nullopt;
    const auto& [route, arrived, size] = log_.arrivals[next_++];
    return Datagram{route, std::exchange(unread_, unread_.subspan(size)).first(size), arrived};
  }

  void send(const Route& /*route*/, Bytes /*bytes*/) override {}
  void flush() override {}
  void wait(Time /*deadline*/) override {}
  [[nodiscard]] Address address() const override { return {}; }
  [[nodiscard]] std::uint64_t send_errors() const override { return 0; }

 private:
  const ServerInputLog& log_;
  const ServerInputLog::Update& update_;
  std::size_t next_ = 0;
  Bytes unread_;
};

}  // namespace

RecordingPlatform::RecordingPlatform(Platform& machine, ServerInputLog& log)
    : ForwardingPlatform{machine}, log_{log} {
  log.start = machine.now();
}

std::unique_ptr<Socket> RecordingPlatform::open(const SocketOptions& options) {
  return std::make_unique<RecordingSocket>(machine_.open(options), log_);
}

void RecordingPlatform::fill_secret(std::span<std::byte> out) {
  machine_.fill_secret(out);
  log_.secrets.insert(log_.secrets.end(), out.begin(), out.end());
}

std::unique_ptr<Socket> ReplayPlatform::open(const SocketOptions& /*options*/) {
  return std::make_unique<ReplaySocket>(log_, update_);
}

void ReplayPlatform::fill_secret(std::span<std::byte> out) {
  for (std::byte& byte : out) byte = log_.secrets.at(secrets_used_++);
}

}  // namespace bench
