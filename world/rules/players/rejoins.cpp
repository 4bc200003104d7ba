#include "world/rules/players/rejoins.hpp"

#include <algorithm>

#include "world/rules/players/joining.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

// A live client sends a packet on almost every tick. A slow link gets a round trip more.
constexpr tickwire::Duration crash_silence = std::chrono::seconds{1};
// Bounds the work when many clients share a key and a name.
constexpr std::size_t max_earlier_sessions = 8;
// The chat's rate limit would refuse any more.
constexpr std::size_t max_held_requests = 8;

}  // namespace

bool Rejoins::on_join(const Profile& profile, const Hello& hello) {
  if (!profile.key) return false;

  const std::string requested = requested_name(hello);
  const Claim claim{*profile.key, name_key(requested)};
  std::vector<EarlierSession> earlier = find_earlier_sessions(profile, claim);
  requested_names_[profile.seat.id] = requested;
  claims_.emplace(claim, profile.seat.id);
  if (earlier.empty() && !lost_players_.contains(*profile.key, requested)) return false;

  pending_[profile.seat.id] = {profile.seat, hello, std::move(earlier), {}};
  return true;
}

std::vector<Rejoins::EarlierSession> Rejoins::find_earlier_sessions(const Profile& profile,
                                                                    const Claim& claim) const {
  Profiles& profiles = systems_.context.profiles;
  const auto is_encrypted = [&](const Profile& of) {
    return systems_.context.world.connection(of.seat.client).value().encrypted;
  };

  std::vector<EarlierSession> earlier;
  const auto consider = [&](const Profile& other) {
    if (other.key != profile.key || other.seat.client == profile.seat.client) return;
    // In protocol 1, a false server can relay the proof of a key.
    if (is_encrypted(other) && !is_encrypted(profile)) return;
    earlier.push_back({other.seat, std::nullopt});
  };

  const Profile* holder = profiles.find_by_name(claim.second);
  if (holder != nullptr) consider(*holder);
  for (auto next = claims_.lower_bound({claim, EntityId{}});
       next != claims_.end() && next->first == claim && earlier.size() < max_earlier_sessions;
       ++next) {
    if (const Profile& other = profiles.at(next->second); &other != holder) consider(other);
  }
  return earlier;
}

bool Rejoins::on_leave(const Profile& profile, tickwire::Departure why) {
  if (!profile.key) return true;
  // A session that was replaced has already been logged.
  if (!requested_names_.contains(profile.seat.id)) return false;

  const bool announced = pending_.erase(profile.seat.id) == 0;
  if (announced && why == tickwire::Departure::timed_out) remember(profile);
  forget_claim(profile);
  return announced;
}

bool Rejoins::hold(ClientId client, const Request& request) {
  const Profile* speaker = systems_.context.profiles.find_by_seat(client, request.seat);
  const auto join = speaker != nullptr ? pending_.find(speaker->seat.id) : pending_.end();
  if (join == pending_.end()) return false;

  std::vector<Request>& held = join->second.held_requests;
  if (held.size() < max_held_requests) held.push_back(request);
  return true;
}

void Rejoins::step() {
  // In order of arrival, so that a client's first player picks a name before their partner.
  std::vector<Seat> seats;
  seats.reserve(pending_.size());
  for (const auto& [id, join] : pending_) seats.push_back(join.seat);
  std::ranges::sort(seats, {}, [](Seat seat) { return std::pair{seat.client, seat.index}; });

  for (const Seat seat : seats) {
    const auto join = pending_.find(seat.id);
    if (join != pending_.end() && check_earlier_sessions(join->second)) {
      complete(pending_.extract(join).mapped());
    }
  }
}

bool Rejoins::check_earlier_sessions(PendingJoin& join) {
  std::vector<EarlierSession> still_silent;
  for (const auto& [seat, previous_silence] : join.earlier_sessions) {
    const auto connection = systems_.context.world.connection(seat.client);
    if (!connection || !requested_names_.contains(seat.id)) continue;
    if (previous_silence && connection->silence <= *previous_silence) continue;

    if (connection->silence >= crash_silence + std::min(connection->round_trip, crash_silence)) {
      replace_session(seat.client);
      return true;
    }
    still_silent.push_back({seat, connection->silence});
  }
  join.earlier_sessions = std::move(still_silent);
  return join.earlier_sessions.empty();
}

// The session's players stay in the game until the end of this tick, so they give up their names.
void Rejoins::replace_session(ClientId client) {
  GameContext& context = systems_.context;
  for (int index = 0; index < tickwire::max_seats; ++index) {
    Profile* profile = context.profiles.find_by_seat(client, index);
    if (profile == nullptr) continue;

    if (on_leave(*profile, tickwire::Departure::timed_out)) {
      context.listener.left(profile->name, tickwire::Departure::timed_out);
    }
    if (systems_.saved_players) systems_.saved_players->untrack(*profile);
    if (systems_.match) systems_.match->on_leave(*profile);
    systems_.chat.leave_groups(*profile);
    context.profiles.rename(*profile, free_name(systems_, "(replaced)", std::nullopt));
  }
  context.world.kick(client, "you have joined again from elsewhere");
}

void Rejoins::remember(const Profile& profile) {
  GameContext& context = systems_.context;
  lost_players_.add(
      {.requested_name = requested_names_.at(profile.seat.id),
       .state = {current_state(context, systems_.chat, profile), context.reset_count}});
}

void Rejoins::forget_claim(const Profile& profile) {
  const std::string requested = requested_names_.extract(profile.seat.id).mapped();
  claims_.erase({Claim{*profile.key, name_key(requested)}, profile.seat.id});
}

void Rejoins::complete(const PendingJoin& join) {
  GameContext& context = systems_.context;
  Profile& profile = context.profiles.at(join.seat.id);
  const std::string requested = requested_name(join.hello);
  const std::optional<LostPlayer> lost = lost_players_.take(*profile.key, requested);

  // A player gets an earlier number back only if they cannot have the name that they asked for.
  const bool available =
      name_key(profile.name) == name_key(requested) ||
      name_key(free_name(systems_, requested, profile.key)) == name_key(requested);
  const std::string wanted = lost && !available ? lost->state.player.name : requested;
  const std::string name = free_name(systems_, wanted, profile.key);
  if (name_key(name) == name_key(wanted)) rename(profile, name, join.hello);

  const std::optional<Spot> spot =
      complete_join(systems_, profile, requested, lost ? &lost->state : nullptr);
  if (spot && !systems_.match) warp(context, join.seat.id, *spot);

  if (!join.held_requests.empty()) systems_.roster_updates.post_banners();
  for (const Request& request : join.held_requests) {
    systems_.chat.on_request(join.seat.client, request);
  }
}

void Rejoins::rename(Profile& profile, const std::string& name, const Hello& hello) {
  systems_.context.profiles.rename(profile, name);
  systems_.context.profiles.assign_colour(profile, hello.colour);

  Player& player = systems_.context.world.player(profile.seat.id);
  player.colour = profile.colour;
  if (!systems_.match) return;
  // The match remembers teams and scores by key and name, and places the player to suit the team.
  systems_.match->on_join(profile, player);
  warp(systems_.context, profile.seat.id, {player.land, player.at});
}

}  // namespace cubes
