// Our own platform layer for ENet: its clock and its socket.
//
// enet_static.cpp implements it for an ENet that is linked into the program, and
// posix/enet_shared.cpp for a shared library. cmake/enet.cmake picks one.
#pragma once

#include <enet/enet.h>

#include <cstdint>
#include <span>

namespace tickwire {

class EnetDriver {
 public:
  virtual ~EnetDriver() = default;

  [[nodiscard]] virtual std::uint32_t clock_ms() const = 0;
  /// The length of the datagram written to `into`, or 0 if there is none.
  virtual std::size_t read(ENetAddress& from, std::span<std::byte> into) = 0;
  virtual void write(const ENetAddress& to, std::span<const ENetBuffer> parts) = 0;
};

/// While a scope exists, this thread's calls into ENet use its driver.
class EnetScope {
 public:
  explicit EnetScope(EnetDriver& driver);
  ~EnetScope();

  EnetScope(const EnetScope&) = delete;
  EnetScope& operator=(const EnetScope&) = delete;

 private:
  EnetDriver* outer_;
};

/// Creates a host that has no real socket. Throws Error if ENet is linked so that it bypasses this
/// layer.
ENetHost* create_enet_host(EnetDriver& driver, std::size_t peers, std::size_t channels);

}  // namespace tickwire
