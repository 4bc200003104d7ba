#include "server/hosted_game.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

#include "net/testing/eventually.hpp"
#include "net/testing/scratch_folder.hpp"
#include "tickwire/client.hpp"
#include "world/shared/roster.hpp"

namespace {

using hosting::HostedGame;
using hosting::ServerView;
using tickwire::ClientState;
using tickwire::testing::eventually;

hosting::HostSettings on_loopback(std::uint16_t port = 0, int size = cubes::default_size) {
  return {.network = {.bind = tickwire::parse_bind_address("127.0.0.1", port)},
          .game = {.mode = cubes::Mode::sandbox, .size = size, .name = "Attic"}};
}

struct JoinedClient {
  explicit JoinedClient(const HostedGame& game)
      : JoinedClient{{.server = {game.local_address()}}, "Ann"} {}
  JoinedClient(const tickwire::ClientOptions& options, const std::string& name)
      : client{options, {name}} {
    play_until([this] { return client.state() == ClientState::playing; });
  }

  void play_until(const std::function<bool()>& done, cubes::Input input = {}) {
    REQUIRE(eventually([&] {
      client.update([input](int /*seat*/) { return input; });
      while (const auto message = client.receive()) {
        roster.apply(*message);
        for (const cubes::Line& line : message->lines) chat += line.text + '\n';
      }
      return done();
    }));
  }

  void ask(const std::string& line, std::string_view answer) {
    client.send({line});
    play_until([&] { return chat.find(answer) != std::string::npos; });
  }

  std::string disconnect_text() {
    play_until([this] { return client.state() == ClientState::ended; });
    CHECK(client.ending().reason == tickwire::Ending::Reason::shutdown);
    return client.ending().text;
  }

  tickwire::Client<cubes::Cubes> client;
  cubes::Roster roster;
  std::string chat;
};

std::shared_ptr<const ServerView> view_after(HostedGame& game, tickwire::Tick tick) {
  std::shared_ptr<const ServerView> view;
  REQUIRE(eventually([&] {
    view = game.view();
    return view && view->tick > tick;
  }));
  return view;
}

}  // namespace

TEST_CASE("a player joins a game with the host's settings, and is told why it stops") {
  HostedGame game{on_loopback(0, 64)};
  CHECK(game.addresses() == std::vector{game.local_address()});

  JoinedClient player{game};
  player.play_until([&] { return game.players() == 1; });
  CHECK(player.client.level().map().name == "Attic");
  CHECK(player.client.level().map().size == 64);

  game.stop("time for dinner");
  game.stop("a second thought");
  CHECK(player.disconnect_text().find("time for dinner") != std::string::npos);
  REQUIRE(eventually([&] { return game.stopped(); }));
  CHECK_FALSE(game.failure());
}

TEST_CASE("the host is an admin, with or without a key of their own, and guests are not") {
  hosting::HostSettings settings = on_loopback();
  SUBCASE("with") {
    settings.host_key = tickwire::SecretKey{{7}};
  }
  SUBCASE("without") {}
  HostedGame game{settings};
  JoinedClient host{game.client_options(), "Host"};
  JoinedClient guest{game};
  CHECK(guest.client.security()->fingerprint == game.fingerprint());

  guest.ask("/admin stop", "You are not an admin");
  host.ask("/admin kick Ann", "kicked Ann");
  CHECK(host.roster.is_admin());
  host.ask("/admin reload", "has no config");

  host.client.send({"/admin stop bedtime"});
  CHECK(host.disconnect_text().find("bedtime") != std::string::npos);
}

TEST_CASE("a hosted game keeps its key and its save, and a host with no key can come back") {
  const tickwire::testing::ScratchFolder folder;
  hosting::HostSettings settings = on_loopback(0, 32);
  settings.key_file = {folder.path / "server-key"};
  settings.save = folder.path / "world.db";

  std::string fingerprint;
  {
    const HostedGame game{settings};
    fingerprint = game.fingerprint();
    JoinedClient{game.client_options(), "Host"}.ask("/admin ban 192.0.2.1", "banned");
  }

  settings.game.mode = cubes::Mode::coop;
  settings.game.size = 64;
  const HostedGame game{settings};
  CHECK(game.fingerprint() == fingerprint);
  JoinedClient host{game.client_options(), "Host"};
  host.ask("/admin bans", "192.0.2.1");
  host.ask("/admin status", "coop, lands of 32 tiles");
}

TEST_CASE("destroying a hosted game tells the players that the host left") {
  std::optional<HostedGame> game{on_loopback()};
  JoinedClient player{*game};

  game.reset();

  CHECK(player.disconnect_text().find("the host left") != std::string::npos);
}

TEST_CASE("a port in use is refused, and is free once its game has stopped") {
  HostedGame first{on_loopback()};
  const std::uint16_t port = first.local_address().port;
  CHECK_THROWS_WITH_AS(HostedGame{on_loopback(port)}, doctest::Contains("in use"), tickwire::Error);

  first.stop("making room");
  REQUIRE(eventually([&] { return first.stopped(); }));

  CHECK(HostedGame{on_loopback(port)}.local_address().port == port);
}

TEST_CASE("the server's view has every player and patch, and follows the digging") {
  int patches_per_side = 16;
  SUBCASE("at the default size") {}
  SUBCASE("on a land too large to compare in one tick") {
    patches_per_side = 40;
  }
  HostedGame game{on_loopback(0, patches_per_side * cubes::Patch::side)};
  JoinedClient player{game};

  const auto before = view_after(game, 0);
  CHECK(std::ssize(*before->patches) == 2 * patches_per_side * patches_per_side);
  CHECK(std::ranges::count(before->entities, player.client.id(), &cubes::Sighting::id) == 1);
  CHECK(view_after(game, before->tick + 5)->patches == before->patches);

  // The ground at the spawn point cannot be dug, so the player walks away from it.
  player.play_until(
      [&] {
        const auto view = game.view();
        return view && *view->patches != *before->patches;
      },
      {.walk = true, .jump = true, .dig = true});
}

TEST_CASE("a hosted game runs its own bots, and a spectator sees their names") {
  hosting::HostSettings settings = on_loopback();
  settings.bots = 2;
  settings.network.max_spectators = 1;
  const HostedGame game{settings};
  JoinedClient spectator{{.server = {game.local_address()}, .spectate = true}, "Sam"};

  spectator.play_until([&] {
    update_roster(spectator.roster, spectator.client);
    return spectator.roster.size() == 2;
  });
  CHECK(spectator.roster.ranking().front().name.starts_with("Bot-"));
  CHECK(game.players() == 2);
}
