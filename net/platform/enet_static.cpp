// ENet's platform layer, for an ENet that is linked into the program: these eleven functions are
// all that its portable files need, so its own unix.c or win32.c is never linked.
#include <new>
#include <utility>

#include "net/platform/enet_platform.hpp"

namespace tickwire {
namespace {

thread_local EnetDriver* active_driver = nullptr;

}  // namespace

EnetScope::EnetScope(EnetDriver& driver) : outer_{std::exchange(active_driver, &driver)} {}

EnetScope::~EnetScope() {
  active_driver = outer_;
}

// Must stay in the same file as the functions below, so that the linker finds them before ENet's.
ENetHost* create_enet_host(EnetDriver& driver, std::size_t peers, std::size_t channels) {
  const EnetScope scope{driver};
  ENetHost* const host = enet_host_create(nullptr, peers, channels, 0, 0);
  if (host == nullptr) throw std::bad_alloc{};
  return host;
}

}  // namespace tickwire

using tickwire::active_driver;

extern "C" {

enet_uint32 enet_time_get() {
  return active_driver != nullptr ? active_driver->clock_ms() : 0;
}

// With a static ENet, a game's own enet_host_create also calls this. It has no driver, and fails.
ENetSocket enet_socket_create(ENetSocketType /*type*/) {
  return active_driver != nullptr ? ENetSocket{} : ENET_SOCKET_NULL;
}

int enet_socket_send(ENetSocket /*socket*/, const ENetAddress* to, const ENetBuffer* parts,
                     size_t count) {
  // Never report an error, or ENet would skip the remaining peers.
  active_driver->write(*to, {parts, count});
  return 0;
}

int enet_socket_receive(ENetSocket /*socket*/, ENetAddress* from, ENetBuffer* parts,
                        size_t /*count*/) {
  return static_cast<int>(
      active_driver->read(*from, {static_cast<std::byte*>(parts->data), parts->dataLength}));
}

// The transport sets its own seed, owns the real socket and never lets ENet wait.

int enet_initialize() {
  return 0;
}

enet_uint32 enet_host_random_seed() {
  return 0;
}

int enet_socket_set_option(ENetSocket /*socket*/, ENetSocketOption /*option*/, int /*value*/) {
  return 0;
}

void enet_socket_destroy(ENetSocket /*socket*/) {}

int enet_socket_bind(ENetSocket /*socket*/, const ENetAddress* /*address*/) {
  return -1;
}

int enet_socket_get_address(ENetSocket /*socket*/, ENetAddress* /*address*/) {
  return -1;
}

int enet_socket_wait(ENetSocket /*socket*/, enet_uint32* /*condition*/, enet_uint32 /*timeout*/) {
  return -1;
}

}  // extern "C"
