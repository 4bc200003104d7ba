#include "transport/enet_platform.hpp"

#include <dlfcn.h>

#include <new>
#include <utility>

#include "tickwire/types.hpp"

namespace tickwire {
namespace {

// No real descriptor is negative, and ENet reserves only -1.
constexpr ENetSocket our_socket = -7777;

thread_local EnetDriver* active_driver = nullptr;

template <typename Function>
Function* stock(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

EnetScope::EnetScope(EnetDriver& driver) : outer_{std::exchange(active_driver, &driver)} {}

EnetScope::~EnetScope() {
  active_driver = outer_;
}

// Shares a file with the replacements, or a linker would leave them in the archive.
ENetHost* create_enet_host(EnetDriver& driver, std::size_t peers, std::size_t channels) {
  const EnetScope scope{driver};
  ENetHost* const host = enet_host_create(nullptr, peers, channels, 0, 0);
  if (host == nullptr) throw std::bad_alloc{};
  if (host->socket == our_socket) return host;

  enet_host_destroy(host);
  throw Error{
      "ENet is not using tickwire's platform layer; link ENet as a shared library, after tickwire, "
      "and do not hide the program's enet_* symbols"};
}

}  // namespace tickwire

using tickwire::active_driver;
using tickwire::our_socket;
using tickwire::stock;

// Hidden visibility or link-time optimisation would otherwise undo the replacement silently.
#define TICKWIRE_REPLACES_ENET extern "C" __attribute__((visibility("default"), used))

TICKWIRE_REPLACES_ENET enet_uint32 enet_time_get() {
  if (active_driver != nullptr) return active_driver->clock_ms();
  static auto* const theirs = stock<decltype(enet_time_get)>(__func__);
  return theirs();
}

TICKWIRE_REPLACES_ENET ENetSocket enet_socket_create(ENetSocketType type) {
  if (active_driver != nullptr) return our_socket;
  static auto* const theirs = stock<decltype(enet_socket_create)>(__func__);
  return theirs(type);
}

TICKWIRE_REPLACES_ENET int enet_socket_set_option(ENetSocket socket, ENetSocketOption option,
                                                  int value) {
  if (socket == our_socket) return 0;
  static auto* const theirs = stock<decltype(enet_socket_set_option)>(__func__);
  return theirs(socket, option, value);
}

TICKWIRE_REPLACES_ENET void enet_socket_destroy(ENetSocket socket) {
  if (socket == our_socket) return;
  static auto* const theirs = stock<decltype(enet_socket_destroy)>(__func__);
  theirs(socket);
}

TICKWIRE_REPLACES_ENET int enet_socket_send(ENetSocket socket, const ENetAddress* to,
                                            const ENetBuffer* parts, size_t count) {
  if (socket == our_socket) {
    // Never an error: ENet would abandon the peers that follow.
    active_driver->write(*to, {parts, count});
    return 0;
  }
  static auto* const theirs = stock<decltype(enet_socket_send)>(__func__);
  return theirs(socket, to, parts, count);
}

TICKWIRE_REPLACES_ENET int enet_socket_receive(ENetSocket socket, ENetAddress* from,
                                               ENetBuffer* parts, size_t count) {
  if (socket == our_socket) {
    return static_cast<int>(
        active_driver->read(*from, {static_cast<std::byte*>(parts->data), parts->dataLength}));
  }
  static auto* const theirs = stock<decltype(enet_socket_receive)>(__func__);
  return theirs(socket, from, parts, count);
}
