#include "world/rules/systems.hpp"

#include <fmt/format.h>

#include "world/rules/modes/arena.hpp"
#include "world/rules/modes/ball_game.hpp"

namespace cubes {

void Systems::start_mode(const GameSettings& settings) {
  mission.reset();
  if (match) match->end();
  match.reset();
  context.mode = settings.mode;

  int too_old = 0;
  for (const auto& [id, profile] : context.profiles.all()) {
    context.profiles.at(id).match = {};
    Player& player = context.world.player(id);
    show_match(profile, player);
    player.shielded = false;

    const std::optional<std::string> why = update_needed(settings.mode, profile.feature_level);
    if (!why || profile.seat.index > 0) continue;
    context.world.kick(profile.seat.client, *why);
    ++too_old;
  }
  if (too_old > 0) {
    context.listener.announced(
        fmt::format("kicked {} whose version does not have {}", too_old, name_of(settings.mode)));
  }

  switch (settings.mode) {
    case Mode::coop:
      mission.emplace(context, health, enemies);
      break;
    case Mode::sandbox:
      for (const auto& [id, profile] : context.profiles.all()) {
        health.respawn(id, starting_spot(context));
      }
      break;
    case Mode::arena:
      match = std::make_unique<Arena>(context, health, pickups, settings.match);
      break;
    case Mode::ball:
      match = std::make_unique<BallGame>(context, health, settings.match);
      break;
  }
}

std::optional<std::string> update_needed(Mode mode, int feature_level) {
  if (feature_level >= info_of(mode).feature_level) return std::nullopt;
  return fmt::format("this server is playing {}, which your version does not have; update tickwire",
                     name_of(mode));
}

}  // namespace cubes
