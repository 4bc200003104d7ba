// What the window shows and what its keys do, against the real rules in virtual time.
#include "client/session/world_view.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "client/scene/units.hpp"
#include "client/session/seat_scene.hpp"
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

  /// How many opaque boxes the scene has within `reach` tiles of the entity's centre.
  [[nodiscard]] auto opaque_boxes_at(const cubes::Entity& entity, float reach) const {
    client::Camera camera;
    camera.follow(client::in_tiles(seat().body.at), view.terrain(), 0, 1);
    const client::Scene scene = client::seat_scene(view, seat(), camera, false, 100);
    return std::ranges::count_if(scene.opaque, [&](const client::Box& box) {
      return box.size.x > 0.5F &&
             glm::distance(box.centre, client::in_tiles(entity.centre())) < reach;
    });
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

TEST_CASE_FIXTURE(JoinedPlayer, "the player's cube is see-through while they dig") {
  CHECK(opaque_boxes_at(seat().body, 0.3F) == 1);

  tap(InputAction::dig);
  play(100ms);
  CHECK(opaque_boxes_at(seat().body, 0.3F) == 0);

  play(1s);
  view.refresh(shared, 2);
  CHECK(opaque_boxes_at(seat().body, 0.3F) == 1);
}

TEST_CASE_FIXTURE(JoinedPlayer, "an enemy is see-through only while it hides the player") {
  const auto brute_at = [&](cubes::Fixed ahead) {
    const cubes::Entity brute{
        .at = seat().body.at + cubes::Point{.x = ahead}, .kind = cubes::Kind::brute, .health = 1};
    view.entities.push_back({cubes::EntityId{999}, brute});
    return brute;
  };

  CHECK(opaque_boxes_at(brute_at(1300), 0.3F) == 1);
  CHECK(opaque_boxes_at(brute_at(-1300), 0.3F) == 0);
}

TEST_CASE_FIXTURE(JoinedPlayer,
                  "in a match, the keys aim at the partner, and the feed names a kill") {
  game.admin.restart(cubes::Mode::arena, std::nullopt);
  shared.client->add_partner({"Bo"});
  play(500ms);
  const cubes::EntityId bo = view.seats.at(1).id;
  game.teleport(seat().id, field);
  game.teleport(bo, field + Tile{5, 0});
  play(500ms);
  CHECK(seat().targets.shot.value().id == bo);

  game.systems.health.apply_hit(bo, {.damage = 100, .attacker = seat().id});
  play(300ms);

  REQUIRE(view.kill_feed.kills().size() == 1);
  CHECK(view.kill_feed.kills()[0].killer.name == "Ada");
  CHECK(view.kill_feed.kills()[0].victim.name == "Bo");
}

TEST_CASE_FIXTURE(JoinedPlayer,
                  "the feed shows no kill when a crashed player gets their score back") {
  game.admin.restart(cubes::Mode::arena, std::nullopt);
  Guest& bo = game.try_join("Bo", 2);
  play(500ms);
  game.systems.health.apply_hit(bo.client.id(), {.damage = 100, .attacker = seat().id});
  play(300ms);
  bo.frozen = true;

  const Guest& again = game.try_join("Bo", 2);
  for (int step = 0; step < 40; ++step) play(50ms);

  REQUIRE(view.roster.find(again.client.id())->score.deaths == 1);
  CHECK(view.kill_feed.kills().size() == 1);
}
