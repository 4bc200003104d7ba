#include "world/rules/rules.hpp"

#include <fmt/format.h>

#include <utility>

#include "world/rules/players/joining.hpp"
#include "world/rules/systems.hpp"
#include "world/rules/terrain.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

GameListener null_listener;

}  // namespace

std::string describe_mode(const GameSettings& settings) {
  if (!has_matches(settings.mode)) return std::string{name_of(settings.mode)};

  const MatchSettings& match = settings.match;
  if (settings.mode == Mode::ball) {
    return fmt::format("ball (score-limit {}, time-limit {})", match.score_limit,
                       match.time_limit_seconds);
  }
  return fmt::format("arena (teams {}, score-limit {}, time-limit {})", match.teams ? 2 : 0,
                     match.score_limit, match.time_limit_seconds);
}

CubeRules::CubeRules(const GameSettings& settings, GameListener* listener,
                     std::optional<SavedWorld> saved)
    : settings_{settings},
      listener_{listener != nullptr ? *listener : null_listener},
      saved_{std::move(saved)} {
  if (settings.size < min_size || settings.size > max_size) {
    throw tickwire::UsageError{fmt::format("a land's size must be from {} to {} tiles, not {}",
                                           min_size, max_size, settings.size)};
  }
}

CubeRules::~CubeRules() = default;

std::string CubeRules::name_of(EntityId id) const {
  const Profile* profile = systems_ ? systems_->context.profiles.find(id) : nullptr;
  return profile != nullptr ? profile->name : "";
}

Status CubeRules::mission() const {
  if (systems_ && systems_->match) return {.match = systems_->match->status()};
  return systems_ && systems_->mission ? systems_->mission->status() : Status{};
}

SaveChanges CubeRules::take_changes() {
  SaveChanges changes{
      .saved_settings = {settings_.mode, settings_.size, settings_.seed, settings_.match},
      .bans = systems_->bans.take_changes(),
      .admins = systems_->admins.take_changes()};
  systems_->saved_players.value().take_changes(changes);
  return changes;
}

SaveChanges CubeRules::take_full_save() {
  SavedPlayers& saved_players = systems_->saved_players.value();
  saved_players.mark_all_ground_dirty();
  SaveChanges everything = take_changes();
  everything.forgotten.clear();
  everything.players = saved_players.players();
  everything.bans = systems_->bans.all();
  everything.admins = systems_->admins.added();
  return everything;
}

Map CubeRules::map() {
  return {clean_text(settings_.name, max_line_bytes), settings_.size};
}

void CubeRules::start(World& world) {
  systems_ = std::make_unique<Systems>(world, listener_, settings_);
  GameContext& context = systems_->context;

  const bool saves = saved_.has_value();
  SavedWorld saved = std::exchange(saved_, std::nullopt).value_or(SavedWorld{});
  if (saves) systems_->saved_players.emplace(context, systems_->chat, std::move(saved.players));
  systems_->bans.restore(std::move(saved.bans));
  systems_->admins.restore(std::move(saved.admins));

  for (const auto& [key, patch] : saved.ground) context.level.set_patch(key, patch);
  if (saved.ground.empty()) make_terrain(context.level, settings_.seed);
  if (saved.ground.empty() && saves) systems_->saved_players->mark_all_ground_dirty();

  systems_->start_mode(settings_);
}

std::optional<std::string> CubeRules::admit(World& /*world*/, const tickwire::Applicant& who,
                                            const Hello& hello) {
  if (auto why = update_needed(settings_.mode, hello.feature_level)) return why;
  return join_refusal(*systems_, hello, who);
}

std::optional<std::string> CubeRules::admit_without_player(World& /*world*/,
                                                           const tickwire::Applicant& who,
                                                           const Hello& /*hello*/) {
  return systems_->remote_console.refusal(who);
}

std::optional<std::string> CubeRules::admit_spectator(World& world, const tickwire::Applicant& who,
                                                      const Hello& hello) {
  return admit(world, who, hello);
}

void CubeRules::join_spectator(World& /*world*/, ClientId client, const Hello& hello) {
  systems_->spectators.on_join(client, requested_name(hello));
}

void CubeRules::leave_spectator(World& /*world*/, ClientId client, tickwire::Departure /*why*/) {
  systems_->spectators.on_leave(client);
}

Player CubeRules::join(World& world, Seat seat, const Hello& hello) {
  Player player = add_player(*systems_, seat, hello, world.connection(seat.client).value());
  if (systems_->match) systems_->match->on_join(systems_->context.profiles.at(seat.id), player);
  return player;
}

void CubeRules::leave(World& /*world*/, Seat seat, tickwire::Departure why) {
  GameContext& context = systems_->context;
  const Profile& profile = context.profiles.at(seat.id);
  const bool announce = systems_->rejoins.on_leave(profile, why);
  if (announce) listener_.left(profile.name, why);

  if (systems_->saved_players) systems_->saved_players->untrack(profile);
  if (systems_->match) systems_->match->on_leave(profile);
  systems_->chat.on_leave(profile);
  systems_->remote_console.on_leave(profile);
  systems_->roster_updates.on_leave(profile, announce);
  systems_->details.on_leave(seat.id);
  systems_->health.on_leave(seat.id);
  context.profiles.remove(seat.id);
  context.invalidate_player_grid();
}

void CubeRules::away(World& /*world*/, Seat seat) {
  systems_->context.profiles.at(seat.id).score.away = true;
  systems_->context.invalidate_player_grid();
}

void CubeRules::back(World& /*world*/, Seat seat) {
  GameContext& context = systems_->context;
  Profile& profile = context.profiles.at(seat.id);
  profile.score.away = false;
  profile.safe_until = context.now + seconds(4);
  context.invalidate_player_grid();
}

void CubeRules::act(World& world, Seat seat, const Input& input, const Player& before) {
  GameContext& context = systems_->context;
  if (context.mode != Mode::sandbox && input != Input{})
    context.profiles.at(seat.id).last_active_at = context.now;

  const Player& player = world.player(seat.id);
  if (player.land == Land::pitch) return;
  if (player.edit_wait == edit_ticks) {
    const std::optional<Tile> tile = edit_target(context.ground(before.land), before.at, input.aim);
    context.dirty_patches.insert(patch_key(before.land, tile.value()));
  }
  if (player.swings != before.swings) systems_->combat.swing(seat);
  if (player.shots != before.shots) systems_->combat.shoot(seat);
  if (!systems_->match) {
    use_gate(context, seat.id);
  } else if (player.swings != before.swings || player.shots != before.shots) {
    systems_->match->on_attack(seat.id);
  }
}

void CubeRules::step(World& world) {
  GameContext& context = systems_->context;
  std::optional<Mission>& mission = systems_->mission;
  MatchMode* const match = systems_->match.get();
  ++context.now;
  systems_->rejoins.step();
  context.invalidate_player_grid();

  for (const EntityId id : systems_->health.take_due_respawns()) {
    const Land land = world.player(id).land;
    if (match != nullptr) {
      match->respawn(id);
    } else {
      systems_->health.respawn(id, mission ? mission->respawn_spot(land) : starting_spot(context));
    }
  }
  systems_->enemies.step();
  if (mission) mission->step();
  if (match != nullptr) match->step();

  systems_->roster_updates.step();
  systems_->details.step();
  systems_->remote_console.step();
  context.chat_queue.flush(world, context.profiles);
}

void CubeRules::hear(World& /*world*/, ClientId client, const Request& request) {
  if (systems_->spectators.on_request(client)) return;
  if (systems_->remote_console.on_request(client, request)) return;
  if (systems_->rejoins.hold(client, request)) return;
  // Queue pending banners first, so that "NAME joined" comes before that player's first line.
  systems_->roster_updates.post_banners();
  systems_->chat.on_request(client, request);
}

Status CubeRules::status(World& /*world*/, ClientId client) {
  Status status = mission();
  status.shots = systems_->context.profiles.shot_results(client);
  return status;
}

}  // namespace cubes
