// Puts a simulated link between a real socket and its user.
#pragma once

#include <memory>
#include <optional>

#include "net/platform/platform.hpp"
#include "tickwire/link.hpp"

namespace tickwire {

class ShapedSocket : public Socket {
 public:
  /// What is under way keeps its fate.
  virtual void set_link(const TwoWayLink& link) = 0;

  /// When a held datagram next wants a `flush` or a `receive`.
  [[nodiscard]] virtual std::optional<Time> next_due() const = 0;
};

/// Sending is `up`. A perfect link costs nothing: datagrams pass straight through.
std::unique_ptr<ShapedSocket> shape(std::unique_ptr<Socket> inner, Platform& platform,
                                    const TwoWayLink& link, std::uint64_t seed);

}  // namespace tickwire
