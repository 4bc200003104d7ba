// Encodes and decodes the two datagrams of LAN discovery: the query and the listing that answers
// it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "net/platform/platform.hpp"

namespace tickwire {

/// No query is smaller and no listing is larger, so a spoofed query cannot amplify traffic.
inline constexpr std::size_t query_bytes = 256;

struct Query {
  std::string game;
  std::uint64_t cookie = 0;
};

struct Listing {
  std::uint64_t cookie = 0;
  std::uint64_t server = 0;
  std::uint16_t version = 0;
  std::uint16_t players = 0;
  std::uint16_t max_players = 0;
  bool locked = false;
  /// Each is sanitized to one short line of valid UTF-8, both when written and when read.
  std::string name;
  std::string description;
};

std::vector<std::byte> write_query(const Query& query);
std::vector<std::byte> write_listing(const Listing& listing);

/// Both return empty if the datagram is of another kind, or is malformed.
std::optional<Query> read_query(Bytes datagram);
std::optional<Listing> read_listing(Bytes datagram);

inline std::uint64_t secret_random_number(Platform& platform) {
  std::uint64_t number = 0;
  platform.fill_secret(std::as_writable_bytes(std::span{&number, 1}));
  return number;
}

}  // namespace tickwire
