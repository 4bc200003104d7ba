#include "world/rules/players/joining.hpp"

#include <fmt/format.h>

#include "world/shared/landmarks.hpp"
#include "world/shared/movement.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

const SavedPlayers::Entry* find_saved(const Systems& systems, std::string_view name) {
  return systems.saved_players ? systems.saved_players->find(name) : nullptr;
}

bool is_owned_by_another(const Systems& systems, std::string_view name,
                         const std::optional<PlayerKey>& key) {
  if (const SavedPlayers::Entry* saved = find_saved(systems, name)) return saved->player.key != key;
  return systems.saved_players && systems.saved_players->resembles_owned_name(name, key);
}

// Returns null if the player will not be saved. A server that saves then tells the player why.
const SavedPlayers::Entry* start_saving(Systems& systems, const Profile& profile,
                                        const std::string& requested,
                                        const tickwire::Address& from) {
  if (!systems.saved_players) return nullptr;

  std::string_view why = systems.saved_players->full()
                             ? "this server has no room for more names"
                             : "too many names have come from your address";
  if (!profile.key) {
    why = "you play as a guest, with no key";
  } else if (name_key(requested) == name_key(default_name)) {
    why = "pick a name of your own first";
  } else if (const SavedPlayers::Entry* entry = systems.saved_players->track(profile, from)) {
    return entry;
  }
  systems.context.chat_queue.notice(profile.seat.client,
                                    fmt::format("You will not be saved: {}.", why));
  return nullptr;
}

Spot choose_join_spot(Systems& systems, Seat seat) {
  GameContext& context = systems.context;
  if (seat.index > 0) {
    const Player& first =
        context.world.player(context.profiles.find_by_seat(seat.client, 0)->seat.id);
    return open_spot(context, {first.land, first.at}, 2 * tile_side);
  }

  return systems.mission ? systems.mission->joining_spot() : starting_spot(context);
}

}  // namespace

std::optional<std::string> join_refusal(Systems& systems, const Hello& hello,
                                        const tickwire::Applicant& who) {
  const Ban* ban = systems.bans.find(who.key, who.address);
  if (ban != nullptr && !systems.admins.accepts(who)) {
    return ban_message(*ban, systems.context.wall_time);
  }

  const std::string name = requested_name(hello);
  if (!is_owned_by_another(systems, name, who.key)) return std::nullopt;
  return fmt::format("the name {} belongs to another player here; pick another", name);
}

Player add_player(Systems& systems, Seat seat, const Hello& hello,
                  const tickwire::ConnectionStats& connection) {
  GameContext& context = systems.context;
  const std::optional<PlayerKey> key = systems.admins.player_key(connection.key);
  const std::string requested = requested_name(hello);
  Profile& profile = context.profiles.add(seat, free_name(systems, requested, key), key, hello);
  profile.last_active_at = context.now;
  profile.safe_until = context.now + seconds(4);
  systems.chat.on_join(profile);
  systems.roster_updates.on_join(profile);
  systems.details.on_join();
  systems.remote_console.send_rights(profile);

  const std::optional<Spot> restored = systems.rejoins.on_join(profile, hello)
                                           ? std::nullopt
                                           : complete_join(systems, profile, requested, nullptr);
  const Spot spot = restored ? *restored : choose_join_spot(systems, seat);
  context.invalidate_player_grid();

  const Status status = systems.mission ? systems.mission->status() : Status{};
  const std::optional<Point> ahead = goal(context.map(), status, spot.land);
  return {.at = spot.at,
          .facing = ahead ? bearing(spot.at, *ahead) : Angle{},
          .land = spot.land,
          .colour = profile.colour};
}

std::string free_name(Systems& systems, const std::string& requested,
                      const std::optional<PlayerKey>& key) {
  const std::string name = systems.context.profiles.unique_name(
      requested, [&](std::string_view other) { return is_owned_by_another(systems, other, key); });
  const SavedPlayers::Entry* saved = find_saved(systems, name);
  return saved != nullptr ? saved->player.name : name;
}

std::optional<Spot> complete_join(Systems& systems, Profile& profile, const std::string& requested,
                                  const SavedPlayers::Entry* unsaved) {
  GameContext& context = systems.context;
  const tickwire::ConnectionStats connection =
      context.world.connection(profile.seat.client).value();
  systems.roster_updates.announce_join(profile);
  context.listener.joined(profile.name, connection);

  const SavedPlayers::Entry* saved = start_saving(systems, profile, requested, connection.address);
  const SavedPlayers::Entry* entry = saved != nullptr ? saved : unsaved;
  if (entry == nullptr) return std::nullopt;

  const SavedPlayer& previous = entry->player;
  profile.score.points = previous.points;
  profile.score.kills = previous.kills;
  profile.score.deaths = previous.deaths;
  if (!previous.party.empty()) systems.chat.join_party(profile, previous.party);
  systems.chat.join_channels(profile, previous.channels);

  // Restore a position only from the current round. An older one could be far from the team.
  if (profile.seat.index > 0 || entry->position_reset_count != context.reset_count)
    return std::nullopt;
  return Spot{previous.land, snap_to_ground(context.ground(previous.land),
                                            {previous.x, 0, previous.z}, side_of(Kind::player))};
}

}  // namespace cubes
