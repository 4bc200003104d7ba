#include "world/rules/admin.hpp"

#include <fmt/format.h>

#include "world/rules/systems.hpp"
#include "world/rules/terrain.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

using tickwire::UsageError;

std::optional<tickwire::Address> address_of(const GameContext& context, const Profile& profile) {
  const auto connection = context.world.connection(profile.seat.client);
  if (!connection) return std::nullopt;
  return tickwire::Address{.ip = connection->address.ip};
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
                       .saved = systems_.saved_players && systems_.saved_players->is_tracked(id)});
  }
  return players;
}

ChatCounts Admin::chat_counts() const {
  return systems_.chat.counts();
}

const std::vector<Ban>& Admin::bans() const {
  return systems_.bans.all();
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
  chat_queue.broadcast({.channel = ChatChannel::notice, .text = line});
  return line;
}

std::string Admin::kick(std::string_view name, std::string_view reason) {
  GameContext& context = systems_.context;
  const Profile* profile = context.profiles.find_by_name(name);
  if (profile == nullptr) {
    throw UsageError{fmt::format("nobody here is called {}", clean_text(name, max_line_bytes))};
  }
  context.world.kick(profile->seat.client, clean_text(reason, max_line_bytes));
  return profile->name;
}

Ban Admin::identify(std::string_view name) const {
  if (const Profile* profile = systems_.context.profiles.find_by_name(name)) {
    return {.name = profile->name,
            .key = profile->key,
            .address = address_of(systems_.context, *profile)};
  }
  if (const SavedPlayers::Entry* saved =
          systems_.saved_players ? systems_.saved_players->find(name) : nullptr) {
    return {.name = saved->player.name, .key = saved->player.key};
  }
  throw UsageError{fmt::format("nobody here{} is called {}",
                               systems_.saved_players ? " or in the save" : "",
                               clean_text(name, max_line_bytes))};
}

std::vector<std::string> Admin::ban(Ban ban) {
  if (!ban.key && !ban.address) throw UsageError{"a ban needs a key or an address"};
  if (ban.address) ban.address = tickwire::Address{.ip = ban.address->ip};
  ban.name = clean_name(ban.name);
  ban.reason = clean_text(ban.reason, max_line_bytes);

  systems_.bans.add(ban);

  std::vector<std::string> kicked;
  for (const auto& [id, profile] : systems_.context.profiles.all()) {
    if (!matches(ban, profile.key, address_of(systems_.context, profile))) continue;
    systems_.context.world.kick(profile.seat.client, ban_message(ban));
    kicked.push_back(profile.name);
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
