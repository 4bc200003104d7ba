// What the window shows and what its keys do, against the real rules in virtual time.
#include "client/session/world_view.hpp"

#include <algorithm>

#include "world/testing/test_game.hpp"

using namespace cubes::testing;
using client::InputAction;
using cubes::Tile;

namespace {

/// A player who stands on the playground's `field` tile, with the camera facing east.
struct JoinedPlayer {
  explicit JoinedPlayer(int size = 64) : game{{.size = size}} {
    shared.client.emplace(tickwire::ClientOptions{.server = {game.match.address()}},
                          cubes::Hello{"Ada"}, game.match.network.add_machine());
    play(500ms);
    game.teleport(seat().id, {field.x, std::min(field.z, size - 4)});
    play(500ms);
  }

  /// Runs the game for `length`, then refreshes the view once.
  void play(tickwire::Duration length) {
    game.match.run(length, [&] { shared.update(); });
    view.refresh(shared, 0);
  }

  void tap(InputAction action, int seat = 0) {
    shared.latches.at(seat).set(action, true);
    shared.latches.at(seat).set(action, false);
  }

  [[nodiscard]] const client::SeatView& seat() const { return view.seats.at(0); }

  TestGame game;
  client::Connection::Shared shared;
  client::WorldView view;
};

}  // namespace

TEST_CASE("the ground that is drawn ends with the land, even within a patch") {
  const JoinedPlayer joined{36};

  CHECK(joined.view.terrain().tile(0, 35, 35));
  CHECK_FALSE(joined.view.terrain().tile(0, 36, 35));
}

TEST_CASE_FIXTURE(JoinedPlayer,
                  "the highlighted tile is the one that a tap of the dig key lowers") {
  SUBCASE("standing") {}
  SUBCASE("walking off just after a shot the other way") {
    tap(InputAction::shoot);
    play(50ms);
    shared.latches[0].set(InputAction::back, true);
    play(50ms);
  }

  const Tile target = seat().edit_target.value();
  tap(InputAction::dig);
  play(300ms);

  CHECK(game.height(target) == flat_height - 1);
  const client::TerrainTile dug{(flat_height - 1) / 2.0F, client::TerrainTile::Surface::edited};
  CHECK(view.terrain().tile(0, target.x, target.z) == dug);
}

TEST_CASE_FIXTURE(JoinedPlayer,
                  "the keys aim at a player in the open, not at a nearer one behind a wall") {
  const Guest& hidden = game.join("Bo");
  const Guest& open = game.join("Cy");
  game.teleport(hidden.client.id(), field + Tile{2, 0});
  game.teleport(open.client.id(), field + Tile{2, 9});
  shared.latches[0].aim.camera = cubes::quarter_turn;
  play(500ms);
  CHECK(seat().targets.shot.value().id == hidden.client.id());
  CHECK(seat().targets.sword);

  game.set_height(field + Tile{1, 0}, flat_height + 4);
  play(500ms);

  CHECK(seat().targets.shot.value().id == open.client.id());
  CHECK_FALSE(seat().targets.sword);
}

TEST_CASE_FIXTURE(JoinedPlayer, "keys tapped before the second player joins are ignored") {
  tap(InputAction::swing, 1);
  play(100ms);
  shared.client->add_partner({"Bo"});
  play(500ms);
  CHECK(view.seats.at(1).player.swings == 0);

  tap(InputAction::swing, 1);
  play(100ms);
  CHECK(view.seats.at(1).player.swings == 1);
}
