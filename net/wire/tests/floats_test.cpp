// A game with floats: inputs that no honest client would send, and the prediction tolerance.
#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <limits>

#include "net/testing/match.hpp"
#include "net/testing/raw_peer.hpp"
#include "tank_rules.hpp"

using namespace std::chrono_literals;
using namespace tickwire;
using testing::pack;

TEST_CASE("an input that is not finite is refused, and a huge one is clamped") {
  using Limits = std::numeric_limits<float>;

  for (const float value : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(),
                            Limits::max(), Limits::lowest(), Limits::denorm_min()}) {
    // The throttle, and then the steering.
    for (const int shift : {0, 32}) {
      CAPTURE(value);
      tanks::TankRules rules;
      testing::Match<tanks::Tanks> match{rules};
      const auto& bystander = match.join().client;
      testing::RawPeer peer{match.network.add_machine(), match.address()};
      const auto run = [&](Duration length) { match.run(length, [&] { peer.update(); }); };
      run(100ms);

      peer.send_hello([](wire::Hello::Builder hello) { hello.setGame("tanks"); });
      run(600ms);
      REQUIRE(match.server.stats().players == 2);
      const auto commands = pack<wire::ToServer>([&](wire::ToServer::Builder message) {
        auto batch = message.initCommands();
        batch.setFirst(1);
        batch.setCount(30);
        batch.initInputs(30).set(0, std::uint64_t{std::bit_cast<std::uint32_t>(value)} << shift);
      });
      peer.send(Channel::reliable, commands);
      run(600ms);

      CHECK(peer.closed == !std::isfinite(value));
      for (const Seat seat : match.world().seats()) {
        const tanks::Tank& tank = match.world().player(seat.id);
        CHECK(std::isfinite(tank.x + tank.y + tank.heading));
        CHECK(std::abs(tank.speed) <= tanks::top_speed);
      }
      CHECK(bystander.state() == ClientState::playing);
    }
  }
}

TEST_CASE("a difference within the tolerance is adopted without counting a correction") {
  tanks::TankRules rules;
  testing::Match<tanks::Tanks> match{rules};
  const auto& client = match.join().client;
  tanks::Tank& tank = match.world().player(client.id());

  tank.x += 0.001F;
  match.run(1s);
  CHECK(client.player().x == tank.x);

  // The game's `error` ignores armour.
  tank.armour = 1;
  match.run(1s);
  CHECK(client.player().armour == 1);
  CHECK(client.stats().corrections == 0);

  tank.x += 0.1F;
  match.run(1s);
  CHECK(client.stats().corrections == 1);
}

TEST_CASE("clamp_finite treats a double as it does a float") {
  CHECK(clamp_finite(-1e300, 2.0) == -2);
  CHECK(clamp_finite(0.5, 2.0) == 0.5);
  CHECK_THROWS_AS(clamp_finite(std::numeric_limits<double>::infinity(), 2.0), BadMessage);
  CHECK_THROWS_AS(clamp_finite(-std::numeric_limits<double>::quiet_NaN(), 2.0), BadMessage);
}
