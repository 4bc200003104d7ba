#include "client/audio/sound_cues.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"

namespace client {
namespace {

constexpr float min_seconds_between_chat_sounds = 0.5F;
constexpr float settling_seconds = 1.5F;
/// In tiles. Other players are drawn slightly in the past, so this is more than they can reach.
constexpr float digging_distance = 4;
constexpr cubes::Fixed gate_distance = 3 * cubes::tile_side;

bool is_beside(const cubes::Entity& entity, cubes::Tile tile) {
  return cubes::within(entity.at, cubes::centre_of(tile), gate_distance);
}

bool is_at_gate(const cubes::Map& map, const cubes::Entity* player) {
  return player != nullptr && player->health > 0 && player->land != cubes::Land::pitch &&
         (is_beside(*player, cubes::gate_tile(map, player->land)) ||
          is_beside(*player, cubes::arrival_tile(map, player->land)));
}

bool could_have_made(const TerrainCache::Edit& edit, int land, glm::vec3 at) {
  return land == edit.land &&
         glm::length(glm::vec2{at.x - edit.at.x, at.z - edit.at.z}) < digging_distance;
}

std::optional<Sound> result_sound(const WorldView& view) {
  const cubes::MatchStatus& match = view.status.match;
  if (match.phase == cubes::MatchPhase::results) {
    const bool won = std::ranges::any_of(view.seats, [&](const SeatView& seat) {
      return seat.id == match.winner || cubes::are_team_mates(seat.player.team, match.winning_team);
    });
    return won || view.seats.at(0).role == SeatRole::camera ? Sound::round_won : Sound::round_lost;
  }
  if (view.status.phase == cubes::Phase::won) return Sound::round_won;
  if (view.status.phase == cubes::Phase::lost) return Sound::round_lost;
  return std::nullopt;
}

}  // namespace

std::vector<SoundCue> SoundCues::observe(const WorldView& view, float now) {
  if (view.time_jumped) *this = {};
  // Events are recognised by their time, so two frames at the same time would repeat them.
  if (observed_at_ == now) return {};

  observe_seats(view, now);
  std::map<cubes::EntityId, cubes::Entity> players;
  for (const cubes::Sighting& sighting : view.entities) {
    observe_actions(view, sighting);
    if (sighting.entity.kind != cubes::Kind::player) continue;

    players.emplace(sighting.id, sighting.entity);
    const auto before = players_.extract(sighting.id);
    observe_player(view, before ? &before.mapped() : nullptr, &sighting.entity, now);
  }
  for (const auto& [id, gone] : std::exchange(players_, std::move(players))) {
    observe_player(view, &gone, nullptr, now);
  }
  observe_digging(view);
  observe_chat(view, now);
  if (view.goal_scored) cues_.push_back({Sound::goal});
  observe_round(view);
  observe_countdown(view.status.match);

  // What the first frame shows did not just happen.
  if (!std::exchange(observed_at_, now)) cues_.clear();
  return std::exchange(cues_, {});
}

void SoundCues::observe_actions(const WorldView& view, const cubes::Sighting& sighting) {
  const cubes::Entity& entity = sighting.entity;
  const Pose pose = view.effects.pose(sighting.id);
  if (pose.since_swing == 0)
    add(entity.kind == cubes::Kind::ball ? Sound::kick : Sound::swing, entity);
  if (pose.since_shot == 0) add(cubes::is_enemy(entity.kind) ? Sound::spit : Sound::shot, entity);
  if (pose.since_hurt == 0) add(Sound::hit, entity);
  if (pose.since_death == 0) add(Sound::death, entity);
}

// `before` or `after` is null if the player was or is out of view, as in the other land.
void SoundCues::observe_player(const WorldView& view, const cubes::Entity* before,
                               const cubes::Entity* after, float now) {
  if (before == nullptr || after == nullptr) {
    const cubes::Entity* seen = after == nullptr ? before : after;
    // After a local player's own trip, players come into view without having moved.
    if (now > own_trip_at_ + settling_seconds && is_at_gate(view.map, seen))
      add(Sound::gate, *seen);
  } else if (before->land != after->land) {
    if (is_at_gate(view.map, after)) add(Sound::gate, *after);
  } else if (before->warp == after->warp && before->health > 0) {
    if (after->health > before->health || (after->rapid && !before->rapid)) {
      add(Sound::pickup, *after);
    }
  }
}

void SoundCues::observe_seats(const WorldView& view, float now) {
  // A correction can add a few ticks to a timer, but only a new action adds more.
  constexpr int max_correction_ticks = 60;

  std::map<cubes::EntityId, cubes::Player> seats;
  for (const SeatView& seat : view.seats) {
    const auto [entry, is_new] = seats_.try_emplace(seat.id, seat.player);
    const cubes::Player& before = entry->second;
    if (is_new || seat.player.warp != before.warp) own_trip_at_ = now;
    if (seat.player.edit_wait > before.edit_wait) add(Sound::dig, seat.body);
    // A second spark, while the first still lasts.
    if (before.rapid_ticks > 0 &&
        seat.player.rapid_ticks > before.rapid_ticks + max_correction_ticks) {
      add(Sound::pickup, seat.body);
    }
    seats.emplace(seat.id, seat.player);
  }
  seats_ = std::move(seats);
}

// The ground also changes when a prediction is undone, or when old edits come into view. So a
// change sounds only beside someone else who could have made it, and not where one has just
// sounded.
void SoundCues::observe_digging(const WorldView& view) {
  for (const TerrainCache::Edit& edit : view.edits) {
    const bool has_digger = std::ranges::any_of(view.entities, [&](const cubes::Sighting& other) {
      const cubes::Entity& entity = other.entity;
      const bool digs = entity.kind == cubes::Kind::player || entity.kind == cubes::Kind::brute;
      return digs && !view.is_local(other.id) &&
             could_have_made(edit, index_of(entity.land), in_tiles(entity.at));
    });
    const bool has_sounded = std::ranges::any_of(cues_, [&](const SoundCue& cue) {
      return cue.sound == Sound::dig && could_have_made(edit, cue.place->land, cue.place->at);
    });
    if (has_digger && !has_sounded) cues_.push_back({Sound::dig, {{edit.land, edit.at}}});
  }
}

void SoundCues::observe_chat(const WorldView& view, float now) {
  const bool has_new_line = std::ranges::any_of(view.chat.entries(), [&](const auto& entry) {
    return entry.received_at == now && entry.channel != cubes::ChatChannel::notice &&
           entry.channel != cubes::ChatChannel::banner;
  });
  if (!has_new_line || now < next_chat_sound_at_) return;

  next_chat_sound_at_ = now + min_seconds_between_chat_sounds;
  cues_.push_back({Sound::chat});
}

void SoundCues::observe_round(const WorldView& view) {
  const std::optional<Sound> result = result_sound(view);
  if (result && !round_result_) cues_.push_back({*result});
  round_result_ = result;
}

void SoundCues::observe_countdown(const cubes::MatchStatus& match) {
  const int seconds = match.phase == cubes::MatchPhase::countdown ? match.seconds_left : 0;
  if (std::exchange(countdown_seconds_, seconds) == seconds) return;

  if (seconds > 0) cues_.push_back({Sound::countdown});
  if (match.underway()) cues_.push_back({Sound::gate});
}

void SoundCues::add(Sound sound, const cubes::Entity& source) {
  cues_.push_back({sound, {{index_of(source.land), in_tiles(source.at)}}});
}

}  // namespace client
