#include "world/rules/players/joining.hpp"

#include <fmt/format.h>

#include "world/shared/landmarks.hpp"
#include "world/shared/movement.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

const Ledger::Entry* saved_as(const Parts& parts, std::string_view name) {
  return parts.ledger ? parts.ledger->find(name) : nullptr;
}

bool is_anothers(const Parts& parts, std::string_view name, const std::optional<Key>& key) {
  if (const Ledger::Entry* saved = saved_as(parts, name)) return saved->player.key != key;
  return parts.ledger && parts.ledger->resembles_anothers(name, key);
}

// After a crash a player's last session lingers as away, and would keep them from their own name.
void take_over_name(Parts& parts, const std::string& name) {
  Stage& stage = parts.stage;
  Person* holder = stage.people.named(name);
  if (holder == nullptr || !holder->score.away || !parts.ledger->follows(holder->seat.id)) return;

  parts.ledger->release(*holder);
  const std::string label = clean_name(fmt::format("(away) {}", name));
  const auto is_saved = [&](std::string_view other) { return saved_as(parts, other) != nullptr; };
  stage.people.rename(*holder, stage.people.free_name(label, is_saved));
  stage.world.kick(holder->seat.client, "you have joined again from elsewhere");
}

std::string name_for(Parts& parts, const std::string& wanted, const std::optional<Key>& key) {
  if (parts.ledger) take_over_name(parts, wanted);

  const std::string name = parts.stage.people.free_name(
      wanted, [&](std::string_view other) { return is_anothers(parts, other, key); });
  const Ledger::Entry* saved = saved_as(parts, name);
  return saved != nullptr ? saved->player.name : name;
}

// Null for one who is not saved, who is told why.
const Ledger::Entry* enrol(Parts& parts, const Person& person, const std::string& wanted,
                           const tickwire::Address& from) {
  if (!parts.ledger) return nullptr;

  std::string_view why = parts.ledger->full() ? "this server has no room for more names"
                                              : "too many names have come from your address";
  if (!person.key) {
    why = "you play as a guest, with no key";
  } else if (name_key(wanted) == name_key(default_name)) {
    why = "pick a name of your own first";
  } else if (const Ledger::Entry* entry = parts.ledger->follow(person, from)) {
    return entry;
  }
  parts.stage.outbox.notice(person.seat.client, fmt::format("You will not be saved: {}.", why));
  return nullptr;
}

Spot spot_for(Parts& parts, Seat seat, const Ledger::Entry* saved) {
  Stage& stage = parts.stage;
  if (seat.index > 0) {
    const Player& first = stage.world.player(stage.people.seated(seat.client, 0)->seat.id);
    return open_spot(stage, {first.land, first.at}, 2 * tile_side);
  }

  // A place in a round that is over is far from the team.
  if (saved != nullptr && saved->placed_in == stage.fresh_starts) {
    const SavedPlayer& was = saved->player;
    return {was.land, settle(stage.ground(was.land), {was.x, 0, was.z}, side_of(Kind::player))};
  }
  return parts.mission ? parts.mission->joining_spot() : starting_spot(stage);
}

}  // namespace

std::optional<std::string> refusal(Parts& parts, const Hello& hello, const std::optional<Key>& key,
                                   const tickwire::Address& address) {
  if (const Ban* ban = parts.bans.find(key, address)) return explain(*ban);

  const std::string name = wanted_name(hello);
  if (!is_anothers(parts, name, key)) return std::nullopt;
  return fmt::format("the name {} belongs to another player here; pick another", name);
}

Player arrive(Parts& parts, Seat seat, const Hello& hello,
              const tickwire::ConnectionStats& connection) {
  Stage& stage = parts.stage;
  const std::optional<Key>& key = connection.key;
  const std::string wanted = wanted_name(hello);
  Person& person = stage.people.add(seat, name_for(parts, wanted, key), key);
  person.active_at = stage.now;
  person.safe_until = stage.now + seconds(4);

  const Ledger::Entry* saved = enrol(parts, person, wanted, connection.address);
  if (saved != nullptr) {
    person.score.points = saved->player.points;
    person.score.kills = saved->player.kills;
    person.score.deaths = saved->player.deaths;
    if (!saved->player.party.empty()) parts.chat.join_party(person, saved->player.party);
  }
  parts.chat.joined(person);
  parts.roster_feed.joined(person);
  stage.listener.joined(person.name, connection.address);

  const Spot spot = spot_for(parts, seat, saved);
  stage.players_moved();

  const Status status = parts.mission ? parts.mission->status() : Status{};
  const std::optional<Point> ahead = goal(stage.map(), status, spot.land);
  return {.at = spot.at,
          .facing = ahead ? bearing(spot.at, *ahead) : Angle{},
          .land = spot.land,
          .colour = person.colour};
}

}  // namespace cubes
