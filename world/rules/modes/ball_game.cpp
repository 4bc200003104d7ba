#include "world/rules/modes/ball_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "world/shared/match.hpp"

namespace cubes {
namespace {

// A shot that a defender only deflects within this time still counts for the shooter.
constexpr Tick max_deflection_ticks = seconds(1);
constexpr Fixed ball_drop_height = 4 * tile_side;

// In tiles: across the pitch, and back from the halfway line. Further players stand at random.
constexpr std::array<Tile, 6> formation{{{0, 5}, {0, 10}, {-5, 7}, {5, 7}, {-3, 9}, {3, 9}}};

MatchSettings with_teams(MatchSettings settings) {
  settings.teams = true;
  return settings;
}

Angle facing_attack(Team team) {
  return bearing(pitch::own_goal(team), pitch::centre);
}

// Flat, with stands that rise from a little way outside the boards.
Height pitch_height(Tile tile) {
  const Point offset = centre_of(tile) - pitch::centre;
  const Fixed beyond = std::max(std::abs(offset.x) - pitch::half_width - tile_side,
                                std::abs(offset.z) - pitch::half_length - pitch::goal_depth);
  return pitch::floor_level + std::max(floor_divide(beyond, tile_side) + 1, 0);
}

void build_pitch(Level& level) {
  for (int z = 0; z < pitch::land_size; z += Patch::side) {
    for (int x = 0; x < pitch::land_size; x += Patch::side) {
      Patch patch;
      for (int i = 0; i < Patch::side * Patch::side; ++i) {
        const Tile tile{x + i % Patch::side, z + i / Patch::side};
        patch.set_height(tile, pitch_height(tile));
      }
      level.set_patch(patch_key(Land::pitch, {x, z}), patch);
    }
  }
}

}  // namespace

BallGame::BallGame(GameContext& context, HealthSystem& health, MatchSettings settings)
    : context_{context},
      health_{health},
      flow_{context, with_teams(settings)},
      ball_{context.world.spawn({.kind = Kind::ball, .land = Land::pitch}).value()} {
  build_pitch(context_.level);
  ++context_.reset_count;
  line_up();
}

MatchStatus BallGame::status() const {
  MatchStatus status = flow_.status();
  if (goal_) status.scoring_team = goal_->team;
  return status;
}

void BallGame::on_join(Profile& profile, Player& player) {
  flow_.on_join(profile);
  player.land = Land::pitch;
  player.at = entry_spot(profile.match.team);
  player.facing = facing_attack(profile.match.team);
  show_match(profile, player);
  context_.invalidate_player_grid();
}

void BallGame::respawn(EntityId id) {
  place(id, entry_spot(context_.profiles.at(id).match.team));
}

void BallGame::step() {
  const std::optional<MatchPhase> entered = flow_.step();
  if (entered == MatchPhase::warm_up || entered == MatchPhase::playing) line_up();
  watch_goals();
}

void BallGame::watch_goals() {
  if (!goal_) {
    const Body ball = context_.world.shared_body(ball_).value();
    const Profile* const toucher = context_.profiles.find(ball.toucher);
    if (std::exchange(touch_count_, ball.count) != ball.count && toucher != nullptr) {
      touches_[toucher->match.team] = {ball.toucher, context_.now};
    }
    const Team team = pitch::scoring_team(ball.at);
    if (team != Team::none && flow_.status().phase != MatchPhase::results)
      score(team, ball.toucher);
  } else if (context_.now >= goal_->kick_off_at) {
    // Outside a match the players stay where they are, which may be in a ready ring.
    flow_.status().underway() ? line_up() : drop_ball();
  }
}

void BallGame::score(Team team, EntityId toucher) {
  const auto shot = touches_.find(team);
  if (shot != touches_.end() &&
      touches_[opponent_of(team)].at <= shot->second.at + max_deflection_ticks) {
    toucher = shot->second.player;
  }
  const Profile* const last = context_.profiles.find(toucher);
  const bool credited = last != nullptr && last->match.team == team;
  goal_ = Goal{team, context_.now + goal_pause_ticks};

  if (flow_.status().underway()) {
    std::string text = fmt::format("Goal for {}", name_of(team));
    if (last != nullptr) text += fmt::format("{} by {}", credited ? "," : ", put in", last->name);
    context_.announce(text, MarkKind::goal);
  }
  credited ? flow_.add_point(context_.profiles.at(toucher)) : flow_.add_point(team);
}

void BallGame::line_up() {
  std::array<std::size_t, 2> placed{};
  for (const auto& [id, profile] : context_.profiles.all()) {
    // A client that is too old for the pitch is about to be kicked, and must not see it.
    if (profile.feature_level < info_of(Mode::ball).feature_level) continue;

    const Team team = profile.match.team;
    const std::size_t index = placed.at(team == Team::red ? 0 : 1)++;
    if (index >= formation.size() || flow_.status().before_play()) {
      respawn(id);
    } else {
      const Point offset{formation.at(index).x, 0, formation.at(index).z};
      place(id, pitch::centre + scaled(offset, pitch::own_end(team) * tile_side));
    }
  }
  drop_ball();
}

// The ball falls slightly off centre, so that no two kick-offs are alike.
void BallGame::drop_ball() {
  goal_.reset();
  touches_.clear();
  const Body before = context_.world.shared_body(ball_).value_or(Body{});
  const Fixed aside = context_.random.between(-2 * tile_side, 2 * tile_side);
  context_.world.set_shared_body(
      ball_, {.at = {pitch::centre.x + aside, ball_drop_height, pitch::centre.z},
              .count = before.count,
              .warp = static_cast<std::uint8_t>(before.warp + 1),
              .is_ball = true});
}

void BallGame::place(EntityId id, Point at) {
  health_.respawn(id, {Land::pitch, at});
  Player& player = context_.world.player(id);
  player.rapid_ticks = player.attack_wait = player.edit_wait = 0;
  player.facing = facing_attack(context_.profiles.at(id).match.team);
}

// Far back in the team's own half.
Point BallGame::entry_spot(Team team) {
  const Fixed across = context_.random.between(-4 * tile_side, 4 * tile_side);
  const Fixed back = context_.random.between(8 * tile_side, 10 * tile_side);
  return pitch::centre + Point{across, 0, pitch::own_end(team) * back};
}

}  // namespace cubes
