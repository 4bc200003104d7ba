// The client's side of LAN discovery: broadcasts queries and collects the servers that reply.
#include "tickwire/lan_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "net/base/ip.hpp"
#include "net/discovery/datagrams.hpp"
#include "session.capnp.h"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// Wi-Fi does not resend a broadcast, so one round is not enough.
constexpr std::size_t query_rounds = 4;
constexpr Duration round_interval = 250ms;
constexpr Duration last_reply_timeout = 750ms;

constexpr std::size_t max_ports = 16;
constexpr std::size_t max_neighbours_per_round = 32;
constexpr std::size_t max_servers = 256;
constexpr int max_reads_per_update = 1024;

// Chooses among one server's addresses. A lower rank is more likely to work, also for a friend who
// is told the address.
int address_rank(const Address& address) {
  if (!is_ipv4(address.ip)) return 2;
  return is_loopback(address.ip) ? 1 : 0;
}

std::vector<std::uint16_t> checked_ports(const std::vector<std::uint16_t>& ports) {
  if (ports.size() > max_ports) {
    throw UsageError{
        fmt::format("a search takes at most {} ports, not {}", max_ports, ports.size())};
  }
  return ports;
}

}  // namespace

class LanSearch::State {
 public:
  State(std::string_view game, const std::vector<std::uint16_t>& ports, Platform& platform)
      : game_{game},
        ports_{checked_ports(ports)},
        broadcast_addresses_{platform.broadcast_addresses()},
        platform_{platform},
        socket_{platform.open({.busy = true, .broadcasts = true})},
        first_cookie_{secret_random_number(platform)} {
    send_queries();
  }

  void update() {
    if (done()) return;
    for (int reads = 0; reads < max_reads_per_update; ++reads) {
      const std::optional<Datagram> datagram = socket_->receive();
      if (!datagram) break;
      handle_reply(*datagram);
    }

    const Duration since_last_query = platform_.now() - query_times_.back();
    if (query_times_.size() < query_rounds) {
      if (since_last_query >= round_interval) send_queries();
    } else if (since_last_query >= last_reply_timeout) {
      socket_.reset();
    }
  }

  [[nodiscard]] bool done() const { return socket_ == nullptr; }
  [[nodiscard]] const std::vector<FoundServer>& servers() const { return servers_; }

 private:
  void send_queries() {
    std::vector<Address> targets = broadcast_addresses_;
    if (!query_times_.empty()) add_neighbours(targets);

    const std::vector<std::byte> query = write_query({game_, first_cookie_ + query_times_.size()});
    query_times_.push_back(platform_.now());
    for (Address target : targets) {
      for (const std::uint16_t port : ports_) {
        target.port = port;
        socket_->send({.remote = target}, query);
      }
    }
    socket_->flush();
  }

  // A stateful firewall on this machine drops a reply to a broadcast, since nothing was sent to the
  // reply's source. But the server used ARP to send that reply, and so is now a known neighbour.
  // The firewall admits the reply to a query that goes straight to it.
  void add_neighbours(std::vector<Address>& targets) {
    std::vector<Address> neighbours = platform_.neighbours();
    std::ranges::stable_sort(neighbours, {}, [&](const Address& neighbour) {
      return std::ranges::count(asked_neighbours_, neighbour);
    });
    neighbours.resize(std::min(neighbours.size(), max_neighbours_per_round));

    asked_neighbours_.insert(asked_neighbours_.end(), neighbours.begin(), neighbours.end());
    targets.insert(targets.end(), neighbours.begin(), neighbours.end());
  }

  void handle_reply(const Datagram& datagram) {
    const std::optional<Listing> listing = read_listing(datagram.bytes);
    if (!listing) return;
    const std::uint64_t round = listing->cookie - first_cookie_;
    if (round >= query_times_.size()) return;

    FoundServer found{.name = listing->name,
                      .address = datagram.route.remote,
                      .players = listing->players,
                      .max_players = listing->max_players,
                      .ping = std::max(datagram.arrived - query_times_[round], Duration{}),
                      .locked = listing->locked,
                      .compatible = listing->version == wire::PROTOCOL_VERSION ||
                                    listing->version == wire::ENCRYPTED_PROTOCOL_VERSION,
                      .description = listing->description};
    add_or_update(listing->server, std::move(found));
  }

  // Replies with the same server id or the same address share a row, so a sender that forges ids
  // fills only one row per socket.
  void add_or_update(std::uint64_t id, FoundServer found) {
    for (std::size_t row = 0; row < servers_.size(); ++row) {
      FoundServer& known = servers_[row];
      if (ids_[row] != id && known.address != found.address) continue;

      if (address_rank(known.address) <= address_rank(found.address)) found.address = known.address;
      found.ping = std::min(found.ping, known.ping);
      known = std::move(found);
      return;
    }
    if (servers_.size() == max_servers) return;
    ids_.push_back(id);
    servers_.push_back(std::move(found));
  }

  std::string game_;
  std::vector<std::uint16_t> ports_;
  std::vector<Address> broadcast_addresses_;
  /// Has an entry for each round in which a neighbour was asked.
  std::vector<Address> asked_neighbours_;
  Platform& platform_;
  /// Null once the search is over.
  std::unique_ptr<Socket> socket_;
  /// The cookie rises by one each round, so a late reply is timed against its own query.
  std::uint64_t first_cookie_;
  std::vector<Time> query_times_;

  std::vector<FoundServer> servers_;
  std::vector<std::uint64_t> ids_;
};

LanSearch::LanSearch(std::string_view game, const std::vector<std::uint16_t>& ports,
                     Platform& platform)
    : state_{std::make_unique<State>(game, ports, platform)} {}

LanSearch::~LanSearch() = default;

void LanSearch::update() {
  state_->update();
}

bool LanSearch::done() const {
  return state_->done();
}

const std::vector<FoundServer>& LanSearch::servers() const {
  return state_->servers();
}

}  // namespace tickwire
