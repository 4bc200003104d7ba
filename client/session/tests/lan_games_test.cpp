// Which ports a LAN search queries, and how the menu lists the replies.
#include "client/session/lan_games.hpp"

#include <doctest/doctest.h>

using namespace client;
using namespace std::chrono_literals;

TEST_CASE("a search queries the default ports and the ports that the user has typed") {
  const std::vector<std::string> typed{"attic:9000", "", "attic", "[::1]:9000", "attic:99999"};

  CHECK(ports_to_search(typed) ==
        std::vector<std::uint16_t>{7777, 7778, 7779, 7780, 7781, 7782, 7783, 7784, 9000});
}

TEST_CASE("a found game is listed with its name, players, ping and lock") {
  tickwire::FoundServer server{.name = "Attic",
                               .address = tickwire::parse_bind_address("192.168.1.20:7777"),
                               .players = 3,
                               .max_players = 8,
                               .ping = 2400us,
                               .locked = true};

  const LanGame game = describe(server);
  CHECK(game.name == "Attic");
  CHECK(game.address == "192.168.1.20:7777");
  CHECK(game.players == "3/8");
  CHECK(game.ping == "3 ms");
  CHECK(game.locked);
  CHECK(game.join_problem.empty());

  SUBCASE("a game that cannot be joined shows why") {
    server.players = 8;
    CHECK(describe(server).join_problem == "full");
    server.compatible = false;
    CHECK(describe(server).join_problem == "another version");
  }
  SUBCASE("the mode is shown as the menu names it, or else as the server does") {
    CHECK(game.mode.empty());
    for (const auto& [sent, shown] : {std::pair{"coop", "Co-op"}, {"arena", "Arena"}, {"x", "x"}}) {
      server.description = sent;
      CHECK(describe(server).mode == shown);
    }
  }
  SUBCASE("a blank name gets a placeholder") {
    server.name = " ";
    CHECK(describe(server).name == "A game with no name");
  }
}
