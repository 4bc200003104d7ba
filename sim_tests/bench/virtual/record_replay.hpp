// Records all of a simulated server's input, so that the server can be replayed without its
// clients.
#pragma once

#include <memory>
#include <vector>

#include "net/testing/forwarding_platform.hpp"

namespace bench {

struct ServerInputLog {
  struct Arrival {
    tickwire::Route route;
    tickwire::Time arrived;
    std::size_t size = 0;
  };

  struct Update {
    tickwire::Time now;
    /// The total number of arrivals by the end of this update.
    std::size_t arrivals = 0;
  };

  tickwire::Time start;
  std::vector<Update> updates;
  std::vector<Arrival> arrivals;
  /// The payloads of all arrivals, concatenated.
  std::vector<std::byte> bytes;
  std::vector<std::byte> secrets;
};

/// Forwards to a simulated machine, and logs the datagrams and random bytes that it returns.
class RecordingPlatform final : public tickwire::testing::ForwardingPlatform {
 public:
  RecordingPlatform(Platform& machine, ServerInputLog& log);

  /// Call after each server update that is to be replayed.
  void end_update() { log_.updates.push_back({now(), log_.arrivals.size()}); }

  std::unique_ptr<tickwire::Socket> open(const tickwire::SocketOptions& options) override;
  void fill_secret(std::span<std::byte> out) override;

 private:
  ServerInputLog& log_;
};

/// Feeds a log to a server, and discards what the server sends.
class ReplayPlatform final : public tickwire::Platform {
 public:
  explicit ReplayPlatform(const ServerInputLog& log) : log_{log}, update_{log.start} {}

  void begin_update(const ServerInputLog::Update& update) { update_ = update; }

  [[nodiscard]] tickwire::Time now() const override { return update_.now; }
  void sleep_until(tickwire::Time /*deadline*/) override {}
  std::unique_ptr<tickwire::Socket> open(const tickwire::SocketOptions& options) override;
  [[nodiscard]] std::vector<tickwire::Address> broadcast_addresses() const override { return {}; }
  void fill_secret(std::span<std::byte> out) override;

 private:
  const ServerInputLog& log_;
  ServerInputLog::Update update_;
  std::size_t secrets_used_ = 0;
};

}  // namespace bench
