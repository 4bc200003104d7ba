#include "client/ui/server_view.hpp"

#include <fmt/format.h>

#include <utility>

#include "client/ui/widgets.hpp"

namespace client {

void ServerViewPanel::draw(hosting::HostedGame& game, const WorldView& view,
                           const MapTextures& own_maps, const std::string& back_key) {
  const auto world = game.view();
  if (!world) return;

  if (std::exchange(patches_, world->patches) != world->patches) {
    for (const auto& [key, patch] : *patches_) terrain_.update(view.map, key, patch);
    maps_.update(terrain_.terrain(), view.map.size);
  }

  const glm::vec2 screen = widgets::screen_size();
  paint::text({screen.x / 2, px(14)}, "The server's view",
              {.font = Font::heading, .anchor = {0.5F, 0}});
  paint::text({screen.x / 2, px(46)},
              fmt::format("Tick {}  ·  Players {}  ·  Entities {}  ·  {} to go back", world->tick,
                          game.players(), world->entities.size(), back_key),
              {Font::small, palette::muted, 1, {0.5F, 0}});

  const float gap = px(8);
  const float top = px(72);
  const float side = std::min(screen.x / 2 - gap * 3, screen.y - top - gap * 2);
  if (view.status.match.ball) {
    return draw_land(own_maps, cubes::Land::pitch, view, world->entities,
                     {(screen.x - side) / 2, top}, side);
  }
  draw_land(maps_, cubes::Land::meadows, view, world->entities, {screen.x / 2 - gap - side, top},
            side);
  draw_land(maps_, cubes::Land::ashlands, view, world->entities, {screen.x / 2 + gap, top}, side);
}

}  // namespace client
