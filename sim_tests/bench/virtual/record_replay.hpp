// All that a simulated server was told, so that it can run again with no clients beside it.
#pragma once

#include <memory>
#include <vector>

#include "net/platform/platform.hpp"

namespace bench {

struct Tape {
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
class Recording final : public tickwire::Platform {
 public:
  Recording(Platform& machine, Tape& tape);

  /// After each update that is to be replayed.
  void end_update() { tape_.updates.push_back({now(), tape_.arrivals.size()}); }

  [[nodiscard]] tickwire::Time now() const override { return machine_.now(); }
  void sleep_until(tickwire::Time /*deadline*/) override {}
  std::unique_ptr<tickwire::Socket> open(const tickwire::SocketOptions& options) override;
  [[nodiscard]] std::vector<tickwire::Address> broadcast_addresses() const override { return {}; }
  void fill_secret(std::span<std::byte> out) override;

 private:
  Platform& machine_;
  Tape& tape_;
};

/// What is sent goes nowhere.
class Playback final : public tickwire::Platform {
 public:
  explicit Playback(const Tape& tape) : tape_{tape}, update_{tape.start} {}

  void begin_update(const Tape::Update& update) { update_ = update; }

  [[nodiscard]] tickwire::Time now() const override { return update_.now; }
  void sleep_until(tickwire::Time /*deadline*/) override {}
  std::unique_ptr<tickwire::Socket> open(const tickwire::SocketOptions& options) override;
  [[nodiscard]] std::vector<tickwire::Address> broadcast_addresses() const override { return {}; }
  void fill_secret(std::span<std::byte> out) override;

 private:
  const Tape& tape_;
  Tape::Update update_;
  std::size_t secrets_used_ = 0;
};

}  // namespace bench
