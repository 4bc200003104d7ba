#include "client/bots/metrics/ground_metrics.hpp"

#include <utility>

#include "world/shared/ground.hpp"

namespace bots {
namespace {

using namespace cubes;

// Longer than the server takes to confirm an edit, and too short to run out of sight of the tile.
constexpr tickwire::Duration edit_watch_time = std::chrono::seconds{3};

}  // namespace

std::optional<Height> GroundMetrics::Edit::height_in(const Client& client) const {
  return Ground{client.level(), land}.height(tile);
}

void GroundMetrics::before_move(const Client& client, const Player& self, const Input& input) {
  if (!input.dig && !input.raise) return;
  // Check earlier edits first, since this move may overwrite a change that the server just made.
  after_update(client);

  const Ground ground{client.level(), self.land};
  if (const std::optional<Tile> tile = edit_target(ground, self.at, input.aim)) {
    attempt_ = {self.land, *tile, ground.height(*tile), now()};
  }
}

void GroundMetrics::after_move(const Client& client) {
  std::optional<Edit> edit = std::exchange(attempt_, std::nullopt);
  if (!edit || edit->height_in(client) == edit->height) return;
  count("ground.edits");

  edit->height = edit->height_in(client);
  std::erase_if(recent_, [&](const Edit& other) { return other.tile == edit->tile; });
  recent_.push_back(*edit);
}

void GroundMetrics::after_update(const Client& client) {
  if (recent_.empty()) return;
  const Land land = client.player().land;
  std::erase_if(recent_, [&](const Edit& edit) {
    return now() - edit.when > edit_watch_time || edit.land != land;
  });

  for (Edit& edit : recent_) {
    const std::optional<Height> shown = edit.height_in(client);
    if (std::exchange(edit.height, shown) != shown) count("ground.blinks");
  }
}

}  // namespace bots
