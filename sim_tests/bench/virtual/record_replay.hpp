// All that a simulated server was told, so that it can run again with no clients beside it.
#pragma once

#include <memory>
#include <vector>

#include "net/platform/platform.hpp"

namespace bench {

struct ServerInputLog {
  struct Arrival {
    tickwire::Route route;
    tickwire::Time arrived;
    std::size_t size = 0;
  };

  struct Update {
    tickwire::Time now;
    /// How many arrivals there had been by its end.
    std::size_t arrivals = 0;
  };

  tickwire::Time start;
  std::vector<Update> updates;
  std::vector<Arrival> arrivals;
  /// The arrivals', end to end.
  std::vector<std::byte> bytes;
  std::vector<std::byte> secrets;
};

/// Passes everything on to a simulated machine.
class RecordingPlatform final : public tickwire::Platform {
 public:
  RecordingPlatform(Platform& machine, ServerInputLog& log);

  /// After each update that is to be replayed.
  void end_update() { log_.updates.push_back({now(), log_.arrivals.size()}); }

  [[nodiscard]] tickwire::Time now() const override { return machine_.now(); }
  void sleep_until(tickwire::Time /*deadline*/) override {}
  std::unique_ptr<tickwire::Socket> open(const tickwire::SocketOptions& options) override;
  [[nodiscard]] std::vector<tickwire::Address> broadcast_addresses() const override { return {}; }
  void fill_secret(std::span<std::byte> out) override;

 private:
  Platform& machine_;
  ServerInputLog& log_;
};

/// What is sent goes nowhere.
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
