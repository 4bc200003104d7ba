#include "world/rules/admin.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "world/rules/systems.hpp"
#include "world/rules/terrain.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

using tickwire::UsageError;

std::optional<tickwire::Address> address_of(const GameContext& context, const Profile& profile) {
  const auto connection = context.world.connection(profile.seat.client);
  if (!connection || connection->bot) return std::nullopt;
  return tickwire::Address{.ip = connection->address.ip};
}

Profile& player_called(GameContext& context, std::string_view name) {
  Profile* profile = context.profiles.find_by_name(name);
  if (profile == nullptr) {
    throw UsageError{fmt::format("nobody here is called {}", clean_text(name, max_line_bytes))};
  }
  return *profile;
}

// A player comes before a spectator with the same name.
std::optional<SpectatorInfo> spectator_called(Systems& systems, std::string_view name) {
  if (systems.context.profiles.find_by_name(name) != nullptr) return std::nullopt;

  const std::vector<SpectatorInfo> found = systems.spectators.find(name);
  if (found.empty()) return std::nullopt;
  if (found.size() == 1) return found.front();
  throw UsageError{fmt::format("{} spectators are called {}; use a number from 'players', like {}",
                               found.size(), found.front().name, found.front().label)};
}

const SavedPlayer& saved_player_called(const Systems& systems, std::string_view name) {
  const auto& players = systems.saved_players;
  if (const auto* saved = players ? players->find(name) : nullptr) return saved->player;
  throw UsageError{fmt::format("nobody here{} is called {}", players ? " or in the save" : "",
                               clean_text(name, max_line_bytes))};
}

void clear_score(Profile& profile) {
  profile.score.points = profile.score.kills = profile.score.deaths = 0;
}

}  // namespace

std::vector<PlayerInfo> Admin::players() const {
  std::vector<PlayerInfo> players;
  players.reserve(systems_.context.profiles.all().size());

  for (const auto& [id, profile] : systems_.context.profiles.all()) {
    const Player& player = systems_.context.world.player(id);
    players.push_back({.id = id,
                       .client = profile.seat.client,
                       .name = profile.name,
                       .land = player.land,
                       .at = player.at,
                       .score = profile.shown_score(settings_.mode),
                       .key = profile.key,
                       .saved = systems_.saved_players && systems_.saved_players->is_tracked(id),
                       .admin = systems_.remote_console.is_admin(profile.seat.client),
                       .muted = systems_.chat.mute_of(profile) != nullptr});
  }
  return players;
}

std::vector<SpectatorInfo> Admin::spectators() const {
  return systems_.spectators.all();
}

ChatCounts Admin::chat_counts() const {
  return systems_.chat.counts();
}

const std::vector<Ban>& Admin::bans() const {
  return systems_.bans.all();
}

std::vector<Mute> Admin::mutes() const {
  std::vector<Mute> mutes;
  for (const auto& [who, mute] : systems_.chat.mutes().all()) mutes.push_back(mute);
  return mutes;
}

std::vector<AdminInfo> Admin::admins() const {
  std::vector<AdminInfo> all;
  for (const PlayerKey& key : systems_.admins.configured()) all.push_back({{.key = key}, true});
  for (const SavedAdmin& added : systems_.admins.added()) all.push_back({added, false});
  return all;
}

void Admin::set_time(WallTime now) {
  if (std::exchange(systems_.context.wall_time, now) == now) return;
  systems_.bans.remove_expired(now);
  systems_.chat.mutes().remove_expired(now);
}

WallTime Admin::time() const {
  return systems_.context.wall_time;
}

std::string Admin::say(std::string_view text) {
  // Player names cannot contain brackets, so no player can fake this prefix.
  constexpr std::string_view speaker = "[server] ";
  constexpr std::size_t max_bytes = max_line_bytes - speaker.size();

  const std::string clean = clean_text(text);
  if (!is_utf8(text) || clean.empty() || clean.size() > max_bytes) {
    throw UsageError{fmt::format("a notice is 1 to {} bytes of UTF-8 text", max_bytes)};
  }
  ChatQueue& chat_queue = systems_.context.chat_queue;
  if (chat_queue.busy()) throw UsageError{"the chat is too busy; try again in a moment"};

  std::string line = fmt::format("{}{}", speaker, clean);
  chat_queue.banner(line);
  return line;
}

void Admin::rename_server(const std::string& name) {
  if (std::exchange(settings_.name, name) == name) return;

  GameContext& context = systems_.context;
  Map map = context.map();
  map.name = name;
  context.world.set_map(std::move(map));
  context.announce("This server is now called " + name);
}

void Admin::set_motd(const std::vector<std::string>& lines) {
  systems_.chat.set_motd(lines);
}

std::string Admin::kick(std::string_view name, std::string_view reason) {
  if (const std::optional<SpectatorInfo> spectator = spectator_called(systems_, name)) {
    systems_.context.world.kick(spectator->client, clean_text(reason, max_line_bytes));
    return spectator->name;
  }
  const Profile& profile = player_called(systems_.context, name);
  systems_.context.world.kick(profile.seat.client, clean_text(reason, max_line_bytes));
  return profile.name;
}

bool Admin::knows(std::string_view name) const {
  return systems_.context.profiles.find_by_name(name) != nullptr ||
         !systems_.spectators.find(name).empty() ||
         (systems_.saved_players && systems_.saved_players->find(name) != nullptr);
}

Ban Admin::identify(std::string_view name) const {
  if (const Profile* profile = systems_.context.profiles.find_by_name(name)) {
    const std::optional<tickwire::Address> address = address_of(systems_.context, *profile);
    if (!address) {
      throw UsageError{fmt::format("{} is this server's own bot; kick it instead", profile->name)};
    }
    return {.name = profile->name, .key = profile->key, .address = address};
  }
  if (const std::optional<SpectatorInfo> spectator = spectator_called(systems_, name)) {
    return {.name = spectator->name,
            .key = spectator->connection.key,
            .address = tickwire::Address{.ip = spectator->connection.address.ip}};
  }
  const SavedPlayer& saved = saved_player_called(systems_, name);
  return {.name = saved.name, .key = saved.key};
}

std::vector<std::string> Admin::ban(Ban ban) {
  if (!ban.key && !ban.address) throw UsageError{"a ban needs a key or an address"};
  if (ban.address) {
    ban.address = subnet_of(*ban.address, ban.prefix_bits.value_or(address_bits(*ban.address)));
  }
  // The name alone is not enough, since a spectator can take an admin's.
  const Profile* named = systems_.context.profiles.find_by_name(ban.name);
  const bool is_named_player = named != nullptr && named->key == ban.key &&
                               address_of(systems_.context, *named) == ban.address;
  if ((ban.key && systems_.admins.contains(*ban.key)) ||
      (is_named_player && systems_.remote_console.is_admin(named->seat.client))) {
    throw UsageError{fmt::format("{} is an admin, and cannot be banned", ban.name)};
  }
  ban.name = clean_name(ban.name);
  ban.reason = clean_text(ban.reason, max_line_bytes);

  systems_.bans.add(ban);

  std::vector<std::string> kicked;
  for (const auto& [id, profile] : systems_.context.profiles.all()) {
    if (!matches(ban, profile.key, address_of(systems_.context, profile))) continue;
    if (systems_.remote_console.is_admin(profile.seat.client)) continue;
    systems_.context.world.kick(profile.seat.client, ban_message(ban, time()));
    kicked.push_back(profile.name);
  }
  for (const auto& [client, label, name, connection] : spectators()) {
    if (!matches(ban, connection.key, connection.address)) continue;
    if (systems_.admins.accepts(connection)) continue;
    systems_.context.world.kick(client, ban_message(ban, time()));
    kicked.push_back(name);
  }
  return kicked;
}

std::vector<Ban> Admin::unban(const Ban& pattern) {
  std::vector<Ban> lifted = systems_.bans.lift(pattern);
  if (lifted.empty()) throw UsageError{"there is no such ban"};
  return lifted;
}

Ban Admin::unban_number(std::size_t number) {
  if (number < 1 || number > bans().size()) throw UsageError{"there is no such ban"};
  return systems_.bans.lift_at(number - 1);
}

Mute Admin::mute(Mute mute) {
  if (const std::optional<SpectatorInfo> spectator = spectator_called(systems_, mute.name)) {
    throw UsageError{fmt::format("{} is a spectator, and cannot chat", spectator->name)};
  }
  const Profile& profile = player_called(systems_.context, mute.name);
  mute.name = profile.name;
  mute.reason = clean_text(mute.reason, max_line_bytes);
  systems_.chat.mutes().add(identity_of(profile.name, profile.key), mute);
  systems_.chat.notify(profile, "You are " + describe_mute(mute, time()));
  return mute;
}

std::string Admin::unmute(std::string_view name) {
  Mutes& mutes = systems_.chat.mutes();
  const Profile* profile = systems_.context.profiles.find_by_name(name);
  auto found = profile != nullptr ? mutes.all().find(identity_of(profile->name, profile->key))
                                  : mutes.all().end();
  if (found != mutes.all().end()) {
    systems_.chat.notify(*profile, "You are no longer muted.");
  } else {
    found = std::ranges::find(mutes.all(), name_key(name),
                              [](const auto& entry) { return name_key(entry.second.name); });
  }
  if (found == mutes.all().end()) {
    throw UsageError{fmt::format("{} is not muted", clean_text(name, max_line_bytes))};
  }

  const auto [who, lifted] = *found;
  mutes.remove(who);
  return lifted.name;
}

std::string Admin::reset_score(std::string_view name) {
  const bool is_here = systems_.context.profiles.find_by_name(name) != nullptr;
  std::string exact = is_here || systems_.match ? player_called(systems_.context, name).name
                                                : saved_player_called(systems_, name).name;
  if (Profile* profile = systems_.context.profiles.find_by_name(exact)) {
    if (systems_.match) {
      profile->match.clear_counts();
    } else {
      clear_score(*profile);
    }
    systems_.chat.notify(*profile, fmt::format("The host has reset the score of {}.", exact));
  } else {
    systems_.saved_players->reset_scores(exact);
  }
  return exact;
}

void Admin::reset_all_scores() {
  GameContext& context = systems_.context;
  if (systems_.match) {
    systems_.match->clear_scores();
    return context.announce("The host has reset the scores of this match");
  }
  for (const auto& [id, profile] : context.profiles.all()) clear_score(context.profiles.at(id));
  if (systems_.saved_players) systems_.saved_players->reset_scores(std::nullopt);
  systems_.rejoins.reset_scores();
  context.announce("The host has reset all scores");
}

void Admin::configure_admins(const std::vector<PlayerKey>& keys) {
  systems_.admins.configure(keys);
  send_admin_rights();
}

void Admin::set_temporary_key(const PlayerKey& key) {
  systems_.admins.set_temporary_key(key);
}

SavedAdmin Admin::add_admin(std::string_view name_or_key) {
  const std::optional<PlayerKey> key = parse_key(name_or_key);
  SavedAdmin admin{.name = key ? "" : player_called(systems_.context, name_or_key).name,
                   .key = key ? *key : key_of_player(name_or_key)};
  if (systems_.admins.contains(admin.key)) {
    throw UsageError{fmt::format("{} is already an admin", key ? short_key(*key) : admin.name)};
  }
  systems_.admins.add(admin);
  send_admin_rights();
  return admin;
}

PlayerKey Admin::key_of_player(std::string_view name) const {
  const Profile& profile = player_called(systems_.context, name);
  if (!profile.key) {
    throw UsageError{fmt::format("{} is a guest, and an admin needs a key", profile.name)};
  }
  if (!systems_.context.world.connection(profile.seat.client).value().encrypted) {
    throw UsageError{
        fmt::format("{} uses protocol 1, which cannot prove a key safely; they need a newer client",
                    profile.name)};
  }
  return *profile.key;
}

SavedAdmin Admin::remove_admin(std::string_view name_or_key) {
  const std::vector<SavedAdmin>& added = systems_.admins.added();
  std::optional<PlayerKey> key = parse_key(name_or_key);
  const Profile* profile = systems_.context.profiles.find_by_name(name_or_key);
  if (profile != nullptr && profile->key && systems_.admins.contains(*profile->key)) {
    key = profile->key;
  }
  const auto found = std::ranges::find_if(added, [&](const SavedAdmin& admin) {
    return key ? admin.key == key
               : !admin.name.empty() && name_key(admin.name) == name_key(name_or_key);
  });

  if (key && std::ranges::count(systems_.admins.configured(), *key) > 0) {
    throw UsageError{"that admin is in the server's settings, so no command can remove them"};
  }
  if (found == added.end()) throw UsageError{"there is no such admin"};

  SavedAdmin removed = *found;
  systems_.admins.remove(removed.key);
  send_admin_rights();
  return removed;
}

void Admin::send_admin_rights() {
  for (const auto& [id, profile] : systems_.context.profiles.all()) {
    systems_.remote_console.send_rights(profile);
  }
  systems_.remote_console.kick_former_admins();
}

void Admin::notify_admins(const std::string& text) {
  systems_.remote_console.notify_admins(text);
}

std::optional<RemoteCommand> Admin::take_command() {
  return systems_.remote_console.take_command();
}

void Admin::reply(ClientId client, const CommandResult& result) {
  systems_.remote_console.reply(client, result);
}

std::string Admin::forget(std::string_view name) {
  if (!systems_.saved_players) throw UsageError{"this server does not save, so no name is kept"};

  const SavedPlayers::Entry* saved = systems_.saved_players->find(name);
  if (saved == nullptr) {
    throw UsageError{fmt::format("no saved player is called {}", clean_text(name, max_line_bytes))};
  }
  std::string exact = saved->player.name;
  if (systems_.context.profiles.find_by_name(exact) != nullptr) {
    throw UsageError{fmt::format("{} is here; kick them first", exact)};
  }
  systems_.saved_players->forget(exact);
  return exact;
}

void Admin::restart(std::optional<Mode> mode, std::optional<std::uint64_t> seed,
                    const std::optional<MatchSettings>& match) {
  GameContext& context = systems_.context;

  const bool new_lands = seed && seed != settings_.seed;
  settings_.seed = seed.value_or(settings_.seed);
  settings_.match = match.value_or(settings_.match);
  settings_.mode = mode.value_or(settings_.mode);
  context.random = world_random(settings_.seed);
  ++context.reset_count;

  if (new_lands) make_terrain(context.level, settings_.seed);
  if (new_lands && systems_.saved_players) systems_.saved_players->mark_all_ground_dirty();

  systems_.enemies.clear();
  // Discard deaths from before the restart, so that they do not cost lives in the new game.
  systems_.health.take_death_count();
  context.announce(fmt::format("The host has restarted the game: {}{}", name_of(settings_.mode),
                               new_lands ? ", in new lands" : ""));
  systems_.start_mode(settings_);
}

}  // namespace cubes
