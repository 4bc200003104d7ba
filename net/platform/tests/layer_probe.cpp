// A minimal user of ENet's platform layer, which test_shared_enet.py links in each
// way that a game might. PROBE names the entry point, so that one program can hold two copies.
#include <enet/enet.h>

#include <cstdint>
#include <cstdio>
#include <exception>
#include <span>

#include "net/platform/enet_platform.hpp"

namespace {

struct ProbeDriver : tickwire::EnetDriver {
  mutable bool gave_time = false;
  bool was_read = false;
  bool was_written = false;

  [[nodiscard]] std::uint32_t clock_ms() const override {
    gave_time = true;
    return 1;
  }
  std::size_t read(ENetAddress& /*from*/, std::span<std::byte> /*into*/) override {
    was_read = true;
    return 0;
  }
  void write(const ENetAddress& /*to*/, std::span<const ENetBuffer> /*parts*/) override {
    was_written = true;
  }
};

}  // namespace

extern "C" __attribute__((visibility("default"))) int PROBE() {
  try {
    ProbeDriver driver;
    ENetHost* const host = tickwire::create_enet_host(driver, 1, 1);
    const tickwire::EnetScope scope{driver};
    const ENetAddress discard{ENET_HOST_TO_NET_32(INADDR_LOOPBACK), 9};
    enet_host_connect(host, &discard, 1, 0);
    ENetEvent event;
    enet_host_service(host, &event, 0);
    enet_host_destroy(host);

    const bool active = driver.gave_time && driver.was_read && driver.was_written;
    std::puts(active ? "active" : "silently bypassed");
    return active ? 0 : 1;
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
