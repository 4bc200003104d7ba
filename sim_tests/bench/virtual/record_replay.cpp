#include "sim_tests/bench/virtual/record_replay.hpp"

#include <algorithm>
#include <utility>

namespace bench {
namespace {

using namespace tickwire;

class RecordingSocket final : public Socket {
 public:
  RecordingSocket(std::unique_ptr<Socket> socket, Tape& tape)
      : socket_{std::move(socket)}, tape_{tape} {}

  std::optional<Datagram> receive() override {
    const std::optional<Datagram> datagram = socket_->receive();
    if (datagram) {
      tape_.arrivals.push_back({datagram->route, datagram->arrived, datagram->bytes.size()});
      tape_.bytes.insert(tape_.bytes.end(), datagram->bytes.begin(), datagram->bytes.end());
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
  Tape& tape_;
};

class PlaybackSocket final : public Socket {
 public:
  PlaybackSocket(const Tape& tape, const Tape::Update& update)
      : tape_{tape}, update_{update}, unread_{tape.bytes} {}

  std::optional<Datagram> receive() override {
    if (next_ == update_.arrivals) return std::nullopt;
    const auto& [route, arrived, size] = tape_.arrivals[next_++];
    return Datagram{route, std::exchange(unread_, unread_.subspan(size)).first(size), arrived};
  }

  void send(const Route& /*route*/, Bytes /*bytes*/) override {}
  void flush() override {}
  void wait(Time /*deadline*/) override {}
  [[nodiscard]] Address address() const override { return {}; }
  [[nodiscard]] std::uint64_t send_errors() const override { return 0; }

 private:
  const Tape& tape_;
  const Tape::Update& update_;
  std::size_t next_ = 0;
  Bytes unread_;
};

}  // namespace

Recording::Recording(Platform& machine, Tape& tape) : machine_{machine}, tape_{tape} {
  tape.start = machine.now();
}

std::unique_ptr<Socket> Recording::open(const SocketOptions& options) {
  return std::make_unique<RecordingSocket>(machine_.open(options), tape_);
}

void Recording::fill_secret(std::span<std::byte> out) {
  machine_.fill_secret(out);
  tape_.secrets.insert(tape_.secrets.end(), out.begin(), out.end());
}

std::unique_ptr<Socket> Playback::open(const SocketOptions& /*options*/) {
  return std::make_unique<PlaybackSocket>(tape_, update_);
}

void Playback::fill_secret(std::span<std::byte> out) {
  for (std::byte& byte : out) byte = tape_.secrets.at(secrets_used_++);
}

}  // namespace bench
