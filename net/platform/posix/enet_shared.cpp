// ENet's platform layer, for an ENet in a shared library. ENet calls these functions through the
// dynamic linker, so definitions in the program replace its own. They use a driver only inside an
// EnetScope, so the game's own ENet hosts keep working.
#include <dlfcn.h>

#include <new>
#include <string>
#include <utility>

#include "net/platform/enet_platform.hpp"
#include "tickwire/types.hpp"

namespace tickwire {
namespace {

// No real descriptor is negative, and ENet reserves only -1.
constexpr ENetSocket our_socket = -7777;

thread_local EnetDriver* active_driver = nullptr;

template <typename Function>
Function* find_original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// A program and a shared library may each hold a copy of this file. ENet calls the first copy,
// which forwards the calls that belong to the second.
bool is_served_here(ENetSocket socket) {
  return socket == our_socket && active_driver != nullptr;
}

Dl_info file_that_defines(const char* name) {
  Dl_info file{};
  dladdr(dlsym(RTLD_DEFAULT, name), &file);
  return file;
}

/// The first function for which the dynamic linker picks ENet's version instead of ours, or null.
const char* first_ignored_replacement() {
  const void* const enet = file_that_defines("enet_host_create").dli_fbase;
  for (const char* name : {"enet_time_get", "enet_socket_create", "enet_socket_set_option",
                           "enet_socket_destroy", "enet_socket_send", "enet_socket_receive"}) {
    if (file_that_defines(name).dli_fbase == enet) return name;
  }
  return nullptr;
}

Error layer_inactive_error(const std::string& reason) {
  return Error{"ENet is not using tickwire's platform layer: " + reason};
}

}  // namespace

EnetScope::EnetScope(EnetDriver& driver) : outer_{std::exchange(active_driver, &driver)} {}

EnetScope::~EnetScope() {
  active_driver = outer_;
}

// Must stay in the same file as the replacements, or the linker would leave them in the archive.
ENetHost* create_enet_host(EnetDriver& driver, std::size_t peers, std::size_t channels) {
  static const char* const ignored = first_ignored_replacement();
  if (ignored != nullptr) {
    throw layer_inactive_error(
        std::string{"tickwire's "} + ignored +
        " is hidden, or ENet was loaded first; export enet_* (look for a version script "
        "or --exclude-libs), and link ENet after whatever holds tickwire");
  }

  const EnetScope scope{driver};
  ENetHost* const host = enet_host_create(nullptr, peers, channels, 0, 0);
  if (host == nullptr) throw std::bad_alloc{};
  if (host->socket == our_socket) return host;

  enet_host_destroy(host);
  throw layer_inactive_error(
      std::string{file_that_defines("enet_host_create").dli_fname} +
      " has bound its own calls already; use an ENet linked without -Bsymbolic or "
      "-Bsymbolic-functions and load no other user of ENet before tickwire, or build "
      "tickwire with -DTICKWIRE_ENET_SOURCE=DIR");
}

}  // namespace tickwire

using tickwire::active_driver;
using tickwire::find_original;
using tickwire::is_served_here;
using tickwire::our_socket;

// Hidden visibility or link-time optimisation would otherwise undo the replacement silently.
#define TICKWIRE_REPLACES_ENET extern "C" __attribute__((visibility("default"), used))

TICKWIRE_REPLACES_ENET enet_uint32 enet_time_get() {
  if (active_driver != nullptr) return active_driver->clock_ms();
  static auto* const original = find_original<decltype(enet_time_get)>(__func__);
  return original();
}

TICKWIRE_REPLACES_ENET ENetSocket enet_socket_create(ENetSocketType type) {
  if (active_driver != nullptr) return our_socket;
  static auto* const original = find_original<decltype(enet_socket_create)>(__func__);
  return original(type);
}

TICKWIRE_REPLACES_ENET int enet_socket_set_option(ENetSocket socket, ENetSocketOption option,
                                                  int value) {
  if (socket == our_socket) return 0;
  static auto* const original = find_original<decltype(enet_socket_set_option)>(__func__);
  return original(socket, option, value);
}

TICKWIRE_REPLACES_ENET void enet_socket_destroy(ENetSocket socket) {
  if (socket == our_socket) return;
  static auto* const original = find_original<decltype(enet_socket_destroy)>(__func__);
  original(socket);
}

TICKWIRE_REPLACES_ENET int enet_socket_send(ENetSocket socket, const ENetAddress* to,
                                            const ENetBuffer* parts, size_t count) {
  if (is_served_here(socket)) {
    // Never report an error, or ENet would skip the remaining peers.
    active_driver->write(*to, {parts, count});
    return 0;
  }
  static auto* const original = find_original<decltype(enet_socket_send)>(__func__);
  return original(socket, to, parts, count);
}

TICKWIRE_REPLACES_ENET int enet_socket_receive(ENetSocket socket, ENetAddress* from,
                                               ENetBuffer* parts, size_t count) {
  if (is_served_here(socket)) {
    return static_cast<int>(
        active_driver->read(*from, {static_cast<std::byte*>(parts->data), parts->dataLength}));
  }
  static auto* const original = find_original<decltype(enet_socket_receive)>(__func__);
  return original(socket, from, parts, count);
}
