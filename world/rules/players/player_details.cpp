#include "world/rules/players/player_details.hpp"

#include <utility>

namespace cubes {
namespace {

constexpr Tick check_interval_ticks = seconds(1) / 10;
// Pings change far more often than scores, and would make up most of the details in a replay.
constexpr Tick ping_interval_ticks = seconds(30);

}  // namespace

void PlayerDetails::step() {
  if (!context_.watchable) return;
  if (!std::exchange(has_newcomer_, false) && context_.now % check_interval_ticks != 0) return;

  for (const auto& [id, profile] : context_.profiles.all()) {
    const auto [entry, is_new] = written_.try_emplace(id);
    Written& written = entry->second;
    if (!is_new && is_current(written, profile)) continue;

    written = {{profile.name, profile.colour, profile.shown_score(context_.mode)}, context_.now};
    context_.world.set_detail(id, written.detail, tickwire::Audience::spectators);
  }
}

bool PlayerDetails::is_current(const Written& written, const Profile& profile) const {
  const Detail& detail = written.detail;
  Score score = profile.shown_score(context_.mode);
  if (detail.score.ping_ms > 0 && context_.now < written.at + ping_interval_ticks) {
    score.ping_ms = detail.score.ping_ms;
  }
  return score == detail.score && profile.colour == detail.colour && profile.name == detail.name;
}

}  // namespace cubes
