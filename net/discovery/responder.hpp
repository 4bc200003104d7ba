// The server's side of LAN discovery. It replies to queries, and never broadcasts.
#pragma once

#include <string_view>
#include <vector>

#include "net/base/address_limits.hpp"
#include "net/discovery/datagrams.hpp"
#include "tickwire/server_types.hpp"

namespace tickwire {

class DiscoveryResponder {
 public:
  DiscoveryResponder(std::string_view game_name, const ServerOptions& options, Platform& platform);

  void reconfigure(const ServerOptions& options);

  /// Returns the reply, or empty if there is none. Valid until the next call.
  Bytes answer(const Datagram& datagram, std::size_t players);

 private:
  std::string_view game_name_;
  Listing listing_;
  std::vector<std::byte> reply_;
  AddressLimits per_address_{{20, std::chrono::milliseconds{100}}};
  RateLimit overall_{500, std::chrono::milliseconds{2}};
};

}  // namespace tickwire
