#include "net/platform/address.hpp"

#include <fmt/format.h>
#include <kj/encoding.h>

#include "net/base/user_text.hpp"

namespace tickwire {
namespace {

constexpr std::size_t max_host_name_bytes = 253;

struct HostPortText {
  std::string host;
  std::optional<std::string_view> port;
};

HostPortText split_host_port(std::string_view text) {
  if (text.starts_with('[')) {
    const std::size_t close = text.find(']');
    if (close != std::string_view::npos) {
      const std::string host{trim_user_text(text.substr(1, close - 1))};
      const std::string_view rest = trim_user_text(text.substr(close + 1));
      if (parse_ip(host) && rest.empty()) return {host};
      if (parse_ip(host) && rest.starts_with(':')) return {host, trim_user_text(rest.substr(1))};
    }
    throw UsageError{fmt::format("expected an IPv6 address such as [fd00::1]:7777, not {}",
                                 quote_user_text(text))};
  }

  // Two colons make it IPv6 without brackets, which leaves no room for a port.
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos || colon != text.rfind(':')) return {std::string{text}};
  return {std::string{trim_user_text(text.substr(0, colon))},
          trim_user_text(text.substr(colon + 1))};
}

std::uint16_t parse_port(std::string_view text, std::uint16_t min_port) {
  const auto port = parse_integer<std::uint16_t>(text);
  if (port && *port >= min_port) return *port;
  throw UsageError{
      fmt::format("expected a port from {} to 65535, not {}", min_port, quote_user_text(text))};
}

// Non-ASCII characters are left for the resolver to check, except the spaces, marks and punctuation
// that often come along when a name is pasted.
bool may_be_in_host_name(char32_t code) {
  constexpr std::u32string_view ascii = U"abcdefghijklmnopqrstuvwxyz0123456789.-_";
  if (code < 0xC0) return ascii.find(code) != std::u32string_view::npos;
  return (code < 0x2000 || code > 0x206F) && code != 0x3000 && code != 0xFEFF;
}

}  // namespace

// Text with only digits and dots is a mistyped address. The resolver would read 192.168.1 as
// 192.168.0.1.
bool is_host_name(std::string_view text) {
  const std::string lower = ascii_lowercase(text);
  const auto codes = kj::encodeUtf32({lower.data(), lower.size()});
  return text.size() <= max_host_name_bytes &&
         text.find_first_not_of("0123456789.") != std::string_view::npos && !codes.hadErrors &&
         std::all_of(codes.begin(), codes.end(), may_be_in_host_name);
}

std::string to_string(const Address& address) {
  if (address.ip == Ip{}) return fmt::format("0.0.0.0:{}", address.port);

  const std::string ip = format_ip(address.ip);
  if (is_ipv4(address.ip)) return fmt::format("{}:{}", ip, address.port);
  if (address.scope != 0) return fmt::format("[{}%{}]:{}", ip, address.scope, address.port);
  return fmt::format("[{}]:{}", ip, address.port);
}

HostAndPort parse_host(std::string_view text) {
  text = trim_user_text(text);
  const HostPortText parts = split_host_port(text);
  if (!is_host_name(parts.host) && !parse_ip(parts.host)) {
    throw UsageError{
        fmt::format("expected a host name or an address such as 192.168.1.20:7777, not {}",
                    quote_user_text(text))};
  }
  return {parts.host, parts.port ? parse_port(*parts.port, 1) : default_port};
}

Address parse_bind_address(std::string_view text, std::uint16_t port) {
  text = trim_user_text(text);
  const HostPortText parts = split_host_port(text);
  const std::string name = ascii_lowercase(parts.host);

  std::optional<Address> address = parse_ip(parts.host);
  if (name.empty() || name == "all") address = Address{};
  if (name == "localhost") address = Address{.ip = ipv4_loopback};
  if (!address) {
    throw UsageError{
        fmt::format("expected an address of this machine to listen on, such as 127.0.0.1, not {}",
                    quote_user_text(text))};
  }
  address->port = parts.port ? parse_port(*parts.port, 0) : port;
  return *address;
}

PortInUse::PortInUse(std::uint16_t port)
    : Error{fmt::format("port {} is in use; stop the other server or pass --port", port)} {}

}  // namespace tickwire
