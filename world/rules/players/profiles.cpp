#include "world/rules/players/profiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "world/shared/match.hpp"
#include "world/shared/text.hpp"

namespace cubes {

std::string requested_name(const Hello& hello) {
  const std::string clean = clean_name(hello.name);
  return clean.empty() ? std::string{default_name} : clean;
}

Score Profile::shown_score(Mode mode) const {
  if (!has_matches(mode)) return score;
  return {.id = score.id,
          .ping_ms = score.ping_ms,
          .points = static_cast<std::uint32_t>(match.points),
          .kills = match.kills,
          .deaths = match.deaths,
          .away = score.away,
          .ready = match.ready,
          .team = match.team,
          .killed_by = match.killed_by};
}

void show_match(const Profile& profile, Player& player) {
  player.team = profile.match.team;
  player.ready = profile.match.ready;
  player.colour = player.team == Team::none ? profile.colour : team_colour(player.team);
}

Profile& Profiles::add(Seat seat, const std::string& name, const std::optional<PlayerKey>& key,
                       const Hello& hello) {
  Profile& profile = by_id_[seat.id];
  profile = {.seat = seat,
             .name = name,
             .key = key,
             .colour = colours_.assign(seat.id, name, hello.colour),
             .feature_level = hello.feature_level,
             .score = {.id = seat.id}};

  by_name_key_[name_key(profile.name)] = seat.id;
  confusable_keys_.insert(confusable_key(name));
  auto entry = client_position(seat.client);
  if (entry == clients_.end() || entry->client != seat.client) {
    entry = clients_.insert(entry, {seat.client});
  }
  entry->seats.at(seat.index) = &profile;
  return profile;
}

void Profiles::rename(Profile& profile, const std::string& name) {
  // The colour stays with the old name, for the player who takes it over.
  colours_.release(profile.seat.id, profile.name);
  by_name_key_.erase(name_key(profile.name));
  confusable_keys_.erase(confusable_keys_.find(confusable_key(profile.name)));
  profile.name = name;
  by_name_key_[name_key(name)] = profile.seat.id;
  confusable_keys_.insert(confusable_key(name));
}

void Profiles::remove(EntityId id) {
  const Profile& profile = at(id);
  colours_.release(id, profile.name);
  by_name_key_.erase(name_key(profile.name));
  confusable_keys_.erase(confusable_keys_.find(confusable_key(profile.name)));

  const auto entry = client_position(profile.seat.client);
  entry->seats.at(profile.seat.index) = nullptr;
  entry->shot_results.at(profile.seat.index) = {};
  if (entry->seats == ClientSeats{}.seats) clients_.erase(entry);

  by_id_.erase(id);
}

Profile* Profiles::find(EntityId id) {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &found->second;
}

Profile* Profiles::find_by_name(std::string_view name) {
  const auto found = by_name_key_.find(name_key(name));
  return found == by_name_key_.end() ? nullptr : &at(found->second);
}

Profile* Profiles::find_by_seat(ClientId client, int seat) {
  const auto found = client_position(client);
  return found == clients_.end() || found->client != client ? nullptr : found->seats.at(seat);
}

std::array<ShotResults, tickwire::max_seats>& Profiles::shot_results(ClientId client) {
  const auto found = client_position(client);
  assert(found != clients_.end() && found->client == client);
  return found->shot_results;
}

std::vector<ClientId> Profiles::clients() const {
  std::vector<ClientId> clients;
  clients.reserve(clients_.size());
  for (const ClientSeats& entry : clients_) clients.push_back(entry.client);
  return clients;
}

std::vector<Profiles::ClientSeats>::iterator Profiles::client_position(ClientId client) {
  return std::ranges::lower_bound(clients_, client, {}, &ClientSeats::client);
}

bool Profiles::is_taken(std::string_view name) const {
  // A whisper from a player with this name would start with "[server", like a notice from the host.
  constexpr std::string_view server_name = "server";

  const std::string key = name_key(name);
  if (key == server_name || by_name_key_.contains(key)) return true;
  const std::string confusable = confusable_key(name);
  return confusable == server_name || confusable_keys_.contains(confusable);
}

std::string Profiles::unique_name(const std::string& name, const IsReserved& is_reserved) {
  // Counting up from 2 would be slow if thousands of players shared a name, so suffixes above this
  // come from a shared counter and are never tried twice.
  constexpr std::uint64_t max_sequential_suffix = 20;

  std::string candidate = name;
  for (std::uint64_t count = 2; is_taken(candidate) || is_reserved(candidate); ++count) {
    const std::uint64_t number =
        count <= max_sequential_suffix ? count : max_sequential_suffix + ++high_suffixes_tried_;
    const std::string suffix = fmt::format("-{}", number);
    candidate = clean_text(name, max_name_bytes - suffix.size()) + suffix;
  }
  return candidate;
}

}  // namespace cubes
