#include "net/base/limits.hpp"

#include <fmt/format.h>

#include "tickwire/detail/physics_core.hpp"

namespace tickwire {

const detail::GameInfo& validate_game(const detail::GameInfo& game) {
  const auto require = [&](bool holds, std::string_view rule) {
    if (!holds) throw std::logic_error{fmt::format("the game '{}' needs {}", game.name, rule)};
  };
  const auto require_size = [&](const char* record, std::size_t words, std::size_t min_words,
                                std::size_t max_words) {
    require(words >= min_words && words <= max_words,
            fmt::format("its {} record to take {} to {} bytes, not {}", record, min_words * 8,
                        max_words * 8, words * 8));
  };

  require(game.tick_rate >= 10 && game.tick_rate <= 128, "a tick_rate from 10 to 128");
  require(game.snapshot_rate >= 5 && game.tick_rate % game.snapshot_rate == 0,
          "a snapshot_rate of at least 5 that divides its tick_rate");
  require(game.view_range > 0 && game.view_range <= 1 << 26, "a view_range from 1 to 67,108,864");
  if (game.patch_words > 0) {
    require(game.patch_size > 0 && game.view_range / game.patch_size <= 16,
            "a patch_size of at least a sixteenth of its view_range");
    require(game.patch_reach >= 0 && game.patch_reach <= game.view_range,
            "a patch_reach within its view_range");
  }

  require_size("Input", game.input_words, 1, max_input_words);
  require_size("Player", game.player_words, 1, max_player_words);
  require_size("Entity", game.entity_words, 1, max_entity_words);
  require_size("Patch", game.patch_words, 0, max_patch_words);
  require_size("Status", game.status_words, 0, max_status_words);
  if (const detail::PhysicsInfo* const physics = game.physics) {
    require_size("Body", physics->body_words, 1, detail::max_body_words);
    require_size("Controls", physics->controls_words, 1, detail::max_controls_words);
    require(physics->predicted_spawns >= 0 && physics->predicted_spawns <= max_predicted_spawns,
            fmt::format("predicted_spawns from 0 to {}", max_predicted_spawns));
  }
  return game;
}

}  // namespace tickwire
