#include "net/secure/channel.hpp"

#include <doctest/doctest.h>

#include <set>

#include "net/base/random.hpp"
#include "net/netsim/virtual_network.hpp"
#include "net/secure/fingerprint.hpp"
#include "net/secure/handshake.hpp"
#include "net/testing/check_refusal.hpp"
#include "tickwire/credentials.hpp"

namespace {

using namespace std::chrono_literals;
using namespace tickwire;
using Sealed = std::vector<std::byte>;

// Both directions have the same key, so any such channel opens what another has sealed.
secure::Channel test_channel(std::uint32_t first_counter = 0) {
  init_sodium();
  return {noise::Keys{}, 0x123456, first_counter};
}

std::optional<Sealed> seal_one(secure::Channel& channel) {
  Sealed datagram(secure::overhead_bytes + 5);
  return channel.seal(secure::Type::data, datagram) ? std::optional{datagram} : std::nullopt;
}

bool opens(secure::Channel& channel, const Sealed& datagram) {
  std::array<std::byte, 100> buffer{};
  return channel.open(datagram, buffer).has_value();
}

}  // namespace

TEST_CASE("the replay window accepts each counter once, unless it is too old") {
  Random random{1};
  secure::ReplayWindow window;
  std::set<std::uint64_t> seen;
  int highest = 0;
  for (int i = 0; i < 20'000; ++i) {
    const int leap = random.chance(0.01) ? 700 : 20;
    const int counter = std::max(random.between(highest - 600, highest + leap), 0);
    const bool expected = !seen.contains(counter) && highest - counter < 512;
    REQUIRE(window.accepts(counter) == expected);
    if (!expected) continue;
    window.record(counter);
    seen.insert(counter);
    highest = std::max(highest, counter);
  }
}

TEST_CASE("a forged counter does not move the replay window") {
  secure::Channel sender = test_channel();
  secure::Channel receiver = test_channel();
  const Sealed genuine = seal_one(sender).value();
  Sealed forged = genuine;
  forged[7] = std::byte{0x7f};

  CHECK_FALSE(opens(receiver, forged));
  CHECK(opens(receiver, genuine));
  CHECK_FALSE(opens(receiver, genuine));
}

TEST_CASE("a channel falls silent instead of using a counter twice") {
  secure::Channel old = test_channel(UINT32_MAX);
  secure::Channel peer = test_channel();

  CHECK(opens(peer, seal_one(old).value()));
  CHECK_FALSE(seal_one(old));
  CHECK_FALSE(opens(old, seal_one(peer).value()));
}

TEST_CASE("a cookie is valid only for its address and key, and for 10 to 20 s") {
  VirtualNetwork network{1};
  Machine& machine = network.add_machine();
  const secure::Responder responder{std::nullopt, machine};
  secure::Initiator initiator{machine};
  Datagram initiation{{machine.address(1000)}, initiator.due(Time{}), Time{100s}};
  CHECK_FALSE(responder.has_valid_cookie(initiation));

  REQUIRE(initiator.read_cookie(responder.cookie_reply(initiation)));
  const Bytes with_cookie = initiator.due(Time{});
  Sealed bytes{with_cookie.begin(), with_cookie.end()};
  initiation.bytes = bytes;
  initiation.arrived += 19s;
  CHECK(responder.has_valid_cookie(initiation));

  SUBCASE("later") {
    initiation.arrived += 1s;
  }
  SUBCASE("from another port") {
    ++initiation.route.remote.port;
  }
  SUBCASE("from another IP address") {
    ++initiation.route.remote.ip.back();
  }
  SUBCASE("with another key") {
    bytes[20] ^= std::byte{1};
  }
  CHECK_FALSE(responder.has_valid_cookie(initiation));
}

TEST_CASE("a fingerprint is the start of the key's SHA-256, and may be typed loosely") {
  const std::string fingerprint = "6668-7aad-f862-bd77-6c8f-c18b-8e9f-8e20";
  CHECK(secure::fingerprint({}) == fingerprint);
  CHECK(parse_fingerprint(fingerprint) == fingerprint);
  CHECK(parse_fingerprint(" 66687AAD F862:BD77 6C8FC18B8E9F8E20\r\n") == fingerprint);

  testing::check_refusal(parse_fingerprint, fingerprint.substr(1), "is not a fingerprint");
  testing::check_refusal(parse_fingerprint, "g" + fingerprint.substr(1), "32 hexadecimal digits");
  testing::check_refusal(parse_fingerprint, "", "is not a fingerprint");
}
