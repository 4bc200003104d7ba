#include "client/bots/local_bots.hpp"

#include <doctest/doctest.h>

#include "world/rules/admin.hpp"

TEST_CASE("local bots join a real server with its password, and leave when they are stopped") {
  using namespace std::chrono_literals;
  cubes::CubeRules rules{{.size = cubes::min_size}};
  tickwire::Server<cubes::Cubes> server{
      rules, {.bind = tickwire::parse_bind_address("127.0.0.1", 0), .password = "secret"}};
  const auto reaches_players = [&](std::size_t count) {
    const auto deadline = std::chrono::steady_clock::now() + 10s;
    while (server.world().seats().size() != count && std::chrono::steady_clock::now() < deadline) {
      server.wait();
      server.update();
    }
    return cubes::Admin{rules}.players().size() == count;
  };

  bots::LocalBots bots{{.server = {server.address()}, .password = "secret"}, 3};
  CHECK(reaches_players(3));

  bots.stop();
  CHECK(reaches_players(0));
}
