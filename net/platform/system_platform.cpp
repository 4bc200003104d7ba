// The real machine, as a Platform.
#include <sodium.h>

#include "net/platform/interfaces.hpp"
#include "net/platform/native_socket.hpp"
#include "net/platform/sleep.hpp"

namespace tickwire {
namespace {

class SystemPlatform final : public Platform {
 public:
  [[nodiscard]] Time now() const override { return std::chrono::steady_clock::now(); }

  void sleep_until(Time deadline) override { tickwire::sleep_until(deadline); }

  [[nodiscard]] bool real_time() const override { return true; }

  std::unique_ptr<Socket> open(const SocketOptions& options) override {
    return open_udp_socket(options);
  }

  [[nodiscard]] std::vector<Address> broadcast_addresses() const override {
    return list_broadcast_addresses();
  }

  [[nodiscard]] std::vector<Address> neighbours() const override { return list_neighbours(); }

  void fill_secret(std::span<std::byte> out) override {
    if (sodium_init() < 0) throw Error{"cannot open the system's random number generator"};
    randombytes_buf(out.data(), out.size());
  }
};

}  // namespace

Platform& system_platform() {
  static SystemPlatform platform;
  return platform;
}

}  // namespace tickwire
