// Parsing of host names and addresses.
#include "tickwire/address.hpp"

#include <doctest/doctest.h>

#include "net/testing/check_refusal.hpp"

using namespace tickwire;
using testing::check_refusal;

namespace {

std::string resolved(std::string_view text) {
  return to_string(resolve(parse_host(text)).front());
}

}  // namespace

TEST_CASE("a host is a name or an address with an optional port") {
  CHECK(resolved("192.168.1.20") == "192.168.1.20:7777");
  CHECK(resolved(" 192.168.1.20 : 9000\r\n") == "192.168.1.20:9000");
  CHECK(resolved("[FD00::1]:65535") == "[fd00::1]:65535");
  CHECK(resolved("fd00::1") == "[fd00::1]:7777");
  CHECK(resolved("[fe80::1%1]") == "[fe80::1%1]:7777");
  CHECK(resolved("localhost:1") == "127.0.0.1:1");
  CHECK(resolved("0.0.0.0:7777") == "127.0.0.1:7777");
  CHECK(parse_host("Game-PC.local").host == "Game-PC.local");
}

TEST_CASE("a mistyped host is refused with what was expected") {
  for (const char* port : {"a:0", "a:65536", "a:-1", "a:", "a:7x", "[::1]:99999"}) {
    check_refusal(parse_host, port, "expected a port from 1 to 65535");
  }
  for (const char* host : {"", ":7777", "192.168.1", "192.168.1.300", "my\npc", "udp://a:1"}) {
    check_refusal(parse_host, host, "expected a host name or an address");
  }
  for (const char* host : {"[::1", "[::1]7777", "[name]"}) {
    check_refusal(parse_host, host, "expected an IPv6 address");
  }
}

TEST_CASE("an address to listen on may leave out either part") {
  CHECK(parse_bind_address("", 7777) == Address{.port = 7777});
  CHECK(parse_bind_address(" ALL ") == Address{});
  CHECK(to_string(parse_bind_address(":80")) == "0.0.0.0:80");
  CHECK(to_string(parse_bind_address("localhost", 9)) == "127.0.0.1:9");
  CHECK(to_string(parse_bind_address("[::1]:0", 9)) == "[::1]:0");

  const auto read = [](const std::string& text) { parse_bind_address(text); };
  check_refusal(read, "somewhere", "an address of this machine");
  check_refusal(read, "127.0.0.1:70000", "a port from 0 to 65535");
}

TEST_CASE("a socket bound to one address is reached there") {
  const Address bound = parse_bind_address("127.0.0.1:7");
  CHECK(reachable_addresses(bound) == std::vector{bound});
}
