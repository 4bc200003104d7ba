// A base class for a Platform that changes only part of another's behaviour.
#pragma once

#include "net/platform/platform.hpp"

namespace tickwire::testing {

class ForwardingPlatform : public Platform {
 public:
  explicit ForwardingPlatform(Platform& machine) : machine_{machine} {}

  [[nodiscard]] Time now() const override { return machine_.now(); }
  void sleep_until(Time deadline) override { machine_.sleep_until(deadline); }
  std::unique_ptr<Socket> open(const SocketOptions& options) override {
    return machine_.open(options);
  }
  [[nodiscard]] std::vector<Address> broadcast_addresses() const override {
    return machine_.broadcast_addresses();
  }
  void fill_secret(std::span<std::byte> out) override { machine_.fill_secret(out); }

 protected:
  Platform& machine_;
};

}  // namespace tickwire::testing
