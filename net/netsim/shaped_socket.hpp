// Puts a simulated link between a real socket and its user.
#pragma once

#include <memory>
#include <optional>

#include "net/platform/platform.hpp"
#include "tickwire/link.hpp"

namespace tickwire {

class ShapedSocket : public Socket {
 public:
  /// Datagrams in flight are not affected.
  virtual void set_link(const TwoWayLink& link) = 0;

  /// When the next delayed datagram is due, and so needs a `flush` or a `receive`.
  [[nodiscard]] virtual std::optional<Time> next_due() const = 0;
};

/// `link.up` applies to sent datagrams. A perfect link costs nothing: datagrams pass straight
/// through.
std::unique_ptr<ShapedSocket> shape(std::unique_ptr<Socket> inner, Platform& platform,
                                    const TwoWayLink& link, std::uint64_t seed);

}  // namespace tickwire
