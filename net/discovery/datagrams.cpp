#include "net/discovery/datagrams.hpp"

#include <algorithm>
#include <string_view>

#include "net/base/sanitize.hpp"
#include "net/wire/packing.hpp"

namespace tickwire {
namespace {

// To ENet these would start a compressed request to connect, which the transport never takes.
constexpr std::string_view query_mark = "\xff\xfft?";
constexpr std::string_view listing_mark = "\xff\xfft!";
constexpr std::size_t max_name_bytes = 128;

std::vector<std::byte> marked(std::string_view mark, Bytes message) {
  std::vector<std::byte> datagram(mark.size() + message.size());
  std::ranges::copy(message,
                    std::ranges::copy(std::as_bytes(std::span{mark}), datagram.begin()).out);
  return datagram;
}

template <typename Root, typename Use>
void read_marked(std::string_view mark, Bytes datagram, const Use& use) {
  const std::string_view text{reinterpret_cast<const char*>(datagram.data()), datagram.size()};
  if (!text.starts_with(mark)) return;
  try {
    unpack<Root>(datagram.subspan(mark.size()), use);
  } catch (const BadMessage&) {
    // There is no connection to end, and no proof of who sent it.
    return;
  }
}

}  // namespace

std::vector<std::byte> write_query(const Query& query) {
  Packer packer;
  auto out = packer.init<wire::Query>();
  out.setGame(query.game);
  out.setCookie(query.cookie);

  std::vector<std::byte> datagram = marked(query_mark, packer.finish());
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
  return marked(listing_mark, packer.finish());
}

std::optional<Query> read_query(Bytes datagram) {
  std::optional<Query> query;
  if (datagram.size() < query_bytes) return query;
  read_marked<wire::Query>(query_mark, datagram, [&](wire::Query::Reader in) {
    query = Query{{in.getGame().begin(), in.getGame().size()}, in.getCookie()};
  });
  return query;
}

std::optional<Listing> read_listing(Bytes datagram) {
  std::optional<Listing> listing;
  read_marked<wire::Listing>(listing_mark, datagram, [&](wire::Listing::Reader in) {
    const std::string_view name{in.getName().begin(), in.getName().size()};
    listing = Listing{.cookie = in.getCookie(),
                      .server = in.getServerId(),
                      .version = in.getVersion(),
                      .players = in.getPlayers(),
                      .max_players = in.getMaxPlayers(),
                      .locked = in.getLocked(),
                      .name = sanitize_line(name, max_name_bytes)};
  });
  return listing;
}

}  // namespace tickwire
