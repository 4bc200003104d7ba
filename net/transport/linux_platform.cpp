// Linux's clock, secrets, resolver and interfaces.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <sys/random.h>

#include <cerrno>
#include <system_error>

#include "transport/linux.hpp"
#include "transport/typed_text.hpp"

namespace tickwire {
namespace {

using Interfaces = std::unique_ptr<ifaddrs, void (*)(ifaddrs*)>;

Interfaces list_interfaces() {
  ifaddrs* first = nullptr;
  return {getifaddrs(&first) == 0 ? first : nullptr, freeifaddrs};
}

// 255.255.255.255 would leave by one interface alone, and by none without a default route.
std::optional<Address> broadcast_address(const ifaddrs& entry) {
  constexpr Ip all_ipv6_nodes{0xff, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
  const auto has = [&](unsigned flags) { return (entry.ifa_flags & flags) == flags; };
  const int family = entry.ifa_addr != nullptr ? entry.ifa_addr->sa_family : AF_UNSPEC;

  if (family == AF_INET6 && has(IFF_RUNNING | IFF_MULTICAST)) {
    return Address{.ip = all_ipv6_nodes, .scope = if_nametoindex(entry.ifa_name)};
  }
  if (family != AF_INET || !has(IFF_RUNNING | IFF_BROADCAST)) return std::nullopt;

  Address address = to_address(*entry.ifa_addr);
  const Ip mask = to_address(*entry.ifa_netmask).ip;
  for (std::size_t i = ipv4_offset; i < mask.size(); ++i) address.ip[i] |= ~mask[i];
  return address;
}

class LinuxPlatform final : public Platform {
 public:
  [[nodiscard]] Time now() const override { return std::chrono::steady_clock::now(); }

  // A signal ends it early, so that the caller can notice.
  void sleep_until(Time deadline) override {
    const timespec time = to_timespec(deadline.time_since_epoch());
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, nullptr);
  }

  std::unique_ptr<Socket> open(const SocketOptions& options) override {
    return open_udp_socket(options);
  }

  [[nodiscard]] std::vector<Address> broadcast_addresses() const override {
    std::vector<Address> all{{ipv4_loopback}};
    const Interfaces interfaces = list_interfaces();
    for (const ifaddrs* entry = interfaces.get(); entry != nullptr; entry = entry->ifa_next) {
      const std::optional<Address> address = broadcast_address(*entry);
      if (address && std::ranges::count(all, *address) == 0) all.push_back(*address);
    }
    return all;
  }

  void fill_secret(std::span<std::byte> out) override {
    while (!out.empty()) {
      const ssize_t filled = getrandom(out.data(), out.size(), 0);
      if (filled < 0 && errno != EINTR) {
        throw Error{"the system gives no random numbers: " +
                    std::generic_category().message(errno)};
      }
      if (filled > 0) out = out.subspan(filled);
    }
  }
};

struct Lookup {
  int error = 0;
  std::vector<Address> addresses;
};

Lookup look_up(const std::string& host, int flags) {
  const addrinfo hints{.ai_flags = flags, .ai_socktype = SOCK_DGRAM};
  addrinfo* first = nullptr;
  Lookup lookup{.error = getaddrinfo(host.c_str(), nullptr, &hints, &first)};
  if (lookup.error != 0) return lookup;

  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner{first, freeaddrinfo};
  for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
    const Address address = to_address(*entry->ai_addr);
    if (std::ranges::count(lookup.addresses, address) == 0) lookup.addresses.push_back(address);
  }
  return lookup;
}

// Lower is more use to a friend on the same network.
int rank(const ifaddrs& interface, const Address& address) {
  const std::string_view name = interface.ifa_name;
  const bool local_bridge =
      name.starts_with("docker") || name.starts_with("br-") || name.starts_with("virbr");
  const bool tunnel = (interface.ifa_flags & IFF_POINTOPOINT) != 0;
  return (local_bridge ? 4 : 0) + (is_ipv4(address.ip) ? 0 : 2) + (tunnel ? 1 : 0);
}

}  // namespace

Platform& system_platform() {
  static LinuxPlatform platform;
  return platform;
}

std::optional<Address> parse_ip(const std::string& literal) {
  if (literal.find('\0') != std::string::npos) return std::nullopt;

  // Unlike the resolver, inet_pton refuses "10.1" and octal. Only the resolver reads "%eth0".
  if (in_addr v4{}; inet_pton(AF_INET, literal.c_str(), &v4) == 1) return Address{to_ip(v4)};
  if (literal.find(':') == std::string::npos) return std::nullopt;

  const Lookup lookup = look_up(literal, AI_NUMERICHOST);
  if (lookup.addresses.empty()) return std::nullopt;
  return lookup.addresses.front();
}

std::string format_ip(const Ip& ip) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return is_ipv4(ip) ? inet_ntop(AF_INET, &ip[ipv4_offset], text.data(), text.size())
                     : inet_ntop(AF_INET6, ip.data(), text.data(), text.size());
}

std::vector<Address> resolve(const HostAndPort& host) {
  Lookup lookup = look_up(host.host, 0);
  if (lookup.addresses.empty()) {
    throw Error{fmt::format("unknown host {} ({}); check the spelling, or use its IP address",
                            quote_typed(host.host), gai_strerror(lookup.error))};
  }

  for (Address& address : lookup.addresses) {
    // Dialling the wildcard means this machine, whose answer comes from loopback.
    if (is_wildcard(address.ip)) address.ip = ipv4_loopback;
    address.port = host.port;
  }
  // A server or firewall that takes one family alone nearly always takes IPv4.
  std::ranges::stable_partition(lookup.addresses, is_ipv4, &Address::ip);
  return lookup.addresses;
}

std::vector<Address> reachable_addresses(const Address& bound) {
  if (!is_wildcard(bound.ip)) return {bound};
  const bool ipv4_only = is_ipv4(bound.ip);

  const Interfaces interfaces = list_interfaces();
  std::vector<std::pair<int, Address>> ranked;
  for (const ifaddrs* entry = interfaces.get(); entry != nullptr; entry = entry->ifa_next) {
    const int family = entry->ifa_addr != nullptr ? entry->ifa_addr->sa_family : AF_UNSPEC;
    if (family != AF_INET && (family != AF_INET6 || ipv4_only)) continue;
    if ((entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) continue;

    Address address = to_address(*entry->ifa_addr);
    address.port = bound.port;
    // A link-local address would need the name of the friend's own interface.
    if (address.scope == 0) ranked.emplace_back(rank(*entry, address), address);
  }
  std::ranges::sort(ranked);

  std::vector<Address> addresses;
  addresses.reserve(ranked.size());
  for (const auto& entry : ranked) addresses.push_back(entry.second);
  if (addresses.empty()) addresses.push_back({ipv4_loopback, bound.port});
  return addresses;
}

}  // namespace tickwire
