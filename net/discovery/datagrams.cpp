#include "net/discovery/datagrams.hpp"

#include <algorithm>
#include <string_view>

#include "net/base/sanitize.hpp"
#include "net/wire/packing.hpp"

namespace tickwire {
namespace {

// ENet would read these prefixes as a compressed connect request. The transport never accepts such
// a request, so discovery can share the game's port.
constexpr std::string_view query_magic = "\xff\xfft?";
constexpr std::string_view listing_magic = "\xff\xfft!";
constexpr std::size_t max_name_bytes = 128;
constexpr std::size_t max_description_bytes = 32;

std::vector<std::byte> with_magic(std::string_view magic, Bytes message) {
  std::vector<std::byte> datagram(magic.size() + message.size());
  std::ranges::copy(message,
                    std::ranges::copy(std::as_bytes(std::span{magic}), datagram.begin()).out);
  return datagram;
}

template <typename Root, typename Use>
void read_after_magic(std::string_view magic, Bytes datagram, const Use& use) {
  const std::string_view text{reinterpret_cast<const char*>(datagram.data()), datagram.size()};
  if (!text.starts_with(magic)) return;
  try {
    unpack<Root>(datagram.subspan(magic.size()), use);
  } catch (const BadMessage&) {
    // Ignored: there is no connection to close, and the sender's address may be spoofed.
    return;
  }
}

}  // namespace

std::vector<std::byte> write_query(const Query& query) {
  Packer packer;
  auto out = packer.init<wire::Query>();
  out.setGame(query.game);
  out.setCookie(query.cookie);

  std::vector<std::byte> datagram = with_magic(query_magic, packer.finish());
  datagram.resize(std::max(datagram.size(), query_bytes));
  return datagram;
}

std::vector<std::byte> write_listing(const Listing& listing) {
  Packer packer;
  auto out = packer.init<wire::Listing>();
  out.setCookie(listing.cookie);
  out.setServerId(listing.server);
  out.setVersion(listing.version);
  out.setPlayers(listing.players);
  out.setMaxPlayers(listing.max_players);
  out.setLocked(listing.locked);
  out.setName(sanitize_line(listing.name, max_name_bytes));
  if (!listing.description.empty()) {
    out.setDescription(sanitize_line(listing.description, max_description_bytes));
  }
  return with_magic(listing_magic, packer.finish());
}

std::optional<Query> read_query(Bytes datagram) {
  std::optional<Query> query;
  if (datagram.size() < query_bytes) return query;
  read_after_magic<wire::Query>(query_magic, datagram, [&](wire::Query::Reader in) {
    query = Query{{in.getGame().begin(), in.getGame().size()}, in.getCookie()};
  });
  return query;
}

std::optional<Listing> read_listing(Bytes datagram) {
  std::optional<Listing> listing;
  read_after_magic<wire::Listing>(listing_magic, datagram, [&](wire::Listing::Reader in) {
    const std::string_view name{in.getName().begin(), in.getName().size()};
    listing =
        Listing{.cookie = in.getCookie(),
                .server = in.getServerId(),
                .version = in.getVersion(),
                .players = in.getPlayers(),
                .max_players = in.getMaxPlayers(),
                .locked = in.getLocked(),
                .name = sanitize_line(name, max_name_bytes),
                .description = sanitize_line(in.getDescription().cStr(), max_description_bytes)};
  });
  return listing;
}

}  // namespace tickwire
