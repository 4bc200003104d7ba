// A game that is hosted from the menu.
#include "client/session/own_game.hpp"

#include <doctest/doctest.h>

#include "client/session/removal.hpp"
#include "client/session/world_view.hpp"
#include "net/testing/eventually.hpp"
#include "net/testing/scratch_folder.hpp"
#include "server/hosted_game.hpp"

using namespace client;
using tickwire::testing::eventually;

namespace {

/// A hosted game on loopback, which its host has joined.
struct HostingWindow {
  HostingWindow(const std::filesystem::path& folder, const HostChoices& choices)
      : game{on_loopback(own_game_settings({.name = "Ada", .host = choices},
                                           {.port = "0",
                                            .folder = folder,
                                            .server_key = {folder / "server-key"},
                                            .player_key = tickwire::SecretKey{{1}}}))},
        host{{.server = server, .player = {"Ada"}, .key = game.client_options().key}} {
    REQUIRE(eventually([&] { return frame().seats.size() == 1 && view.roster.is_admin(); }));
  }

  static hosting::HostSettings on_loopback(hosting::HostSettings settings) {
    settings.network.bind = tickwire::parse_bind_address("127.0.0.1");
    settings.game.size = cubes::min_size;
    return settings;
  }

  const WorldView& frame() {
    host.with([&](auto& shared) { view.refresh(shared, 0); });
    return view;
  }

  hosting::HostedGame game;
  ServerAccess server{{"127.0.0.1", game.local_address().port}};
  Connection host;
  WorldView view;
};

ConnectionResult wait_for_result(Connection& connection) {
  REQUIRE(eventually([&] { return connection.result().has_value(); }));
  return *connection.result();
}

}  // namespace

TEST_CASE("a host keeps their key, and their bans if they keep a save, whatever the next mode") {
  const tickwire::testing::ScratchFolder folder;
  const auto as_eve = [](const HostingWindow& window) {
    return JoinOptions{.server = window.server, .player = {"Eve"}, .key = tickwire::SecretKey{{2}}};
  };

  std::string fingerprint;
  {
    HostingWindow first{folder.path, {.mode = cubes::Mode::sandbox, .save = true}};
    fingerprint = first.game.fingerprint();
    Connection eve{as_eve(first)};
    REQUIRE(eventually([&] { return first.frame().roster.size() == 2; }));

    const auto players = first.view.roster.ranking();
    const cubes::EntityId id =
        std::ranges::find(players, "Eve", &cubes::Roster::Entry::name)->score.id;
    CHECK_FALSE(Removal{true, id, "Someone who left"}.request(first.view.roster));
    const auto ban = Removal{true, id, "Eve", "spam"}.request(first.view.roster);
    first.host.with([&](auto& shared) { shared.client->send(ban.value()); });
    CHECK(wait_for_result(eve).reason.c_str() == doctest::Contains("spam"));
  }
  {
    HostingWindow second{folder.path, {.mode = cubes::Mode::arena, .teams = true, .save = true}};
    CHECK(second.game.fingerprint() == fingerprint);
    CHECK(second.view.status.match.teams);
    Connection eve{as_eve(second)};
    CHECK(wait_for_result(eve).cause == tickwire::Ending::Reason::refused);
  }

  const HostingWindow unsaved{folder.path, {}};
  const Connection eve{as_eve(unsaved)};
  CHECK(eventually([&] { return unsaved.game.players() == 2; }));
}

TEST_CASE("a save needs a home folder") {
  CHECK_THROWS_WITH(own_game_settings({.host = {.save = true}}, {.port = "0"}),
                    doctest::Contains("no home folder"));
}
