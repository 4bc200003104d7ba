#include "net/discovery/responder.hpp"

#include <cassert>

#include "session.capnp.h"

namespace tickwire {

DiscoveryResponder::DiscoveryResponder(std::string_view game_name, const ServerOptions& options,
                                       Platform& platform)
    : game_name_{game_name},
      listing_{.server = secret_random_number(platform),
               .version = options.require_encryption ? wire::ENCRYPTED_PROTOCOL_VERSION
                                                     : wire::PROTOCOL_VERSION} {
  reconfigure(options);
}

void DiscoveryResponder::reconfigure(const ServerOptions& options) {
  listing_.max_players = static_cast<std::uint16_t>(options.max_players);
  listing_.locked = !options.password.empty();
  listing_.name = options.name;
  listing_.description = options.description;
}

Bytes DiscoveryResponder::answer(const Datagram& datagram, std::size_t players) {
  if (datagram.bytes.size() < query_bytes) return {};

  // The rate limits come before parsing, since a malformed query costs more CPU than a valid one.
  const Ip& sender = datagram.route.remote.ip;
  const Time now = datagram.arrived;
  if (per_address_.wait(sender, now) > Duration{} || !overall_.allow(now)) return {};
  per_address_.charge(sender, now);

  const std::optional<Query> query = read_query(datagram.bytes);
  if (!query || query->game != game_name_) return {};

  listing_.cookie = query->cookie;
  listing_.players = static_cast<std::uint16_t>(players);
  reply_ = write_listing(listing_);
  assert(reply_.size() <= query_bytes);
  return reply_;
}

}  // namespace tickwire
