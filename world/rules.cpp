#include "cubes/rules.hpp"

#include <fmt/core.h>

#include "cubes/landmarks.hpp"
#include "cubes/text.hpp"
#include "parts.hpp"
#include "terrain.hpp"

namespace cubes {
namespace {

Listener deaf_listener;

}  // namespace

CubeRules::CubeRules(const Settings& settings, Listener* listener)
    : settings_{settings}, listener_{listener != nullptr ? *listener : deaf_listener} {
  if (settings.size < min_size || settings.size > max_size) {
    throw tickwire::UsageError{fmt::format("a land's size must be from {} to {} tiles, not {}",
                                           min_size, max_size, settings.size)};
  }
}

CubeRules::~CubeRules() = default;

std::string CubeRules::name_of(EntityId id) const {
  const Person* person = parts_ ? parts_->stage.people.find(id) : nullptr;
  return person != nullptr ? person->name : "";
}

Status CubeRules::mission() const {
  return parts_ && parts_->mission ? parts_->mission->status() : Status{};
}

Map CubeRules::map() {
  return {clean_text(settings_.name, max_line_bytes), settings_.size, settings_.mode};
}

void CubeRules::start(World& world) {
  parts_ = std::make_unique<Parts>(world, listener_, settings_.seed);
  make_terrain(parts_->stage.level, settings_.seed);
  if (settings_.mode == Mode::coop)
    parts_->mission.emplace(parts_->stage, parts_->wounds, parts_->horde);
}

Player CubeRules::join(World& /*world*/, Seat seat, const Hello& hello) {
  Stage& stage = parts_->stage;
  Person& person = stage.people.add(seat, hello.name);
  person.active_at = stage.now;
  person.safe_until = stage.now + seconds(4);
  parts_->roster_feed.joined(person);
  listener_.joined(person.name);

  Spot spot;
  if (seat.index > 0) {
    const Player& first = stage.world.player(stage.people.seated(seat.client, 0)->seat.id);
    spot = open_spot(stage, {first.land, first.at}, 2 * tile_side);
  } else {
    spot = parts_->mission ? parts_->mission->joining_spot() : starting_spot(stage);
  }
  stage.players_moved();

  const std::optional<Point> ahead = goal(stage.map(), mission(), spot.land);
  return {.at = spot.at,
          .facing = ahead ? bearing(spot.at, *ahead) : Angle{},
          .land = spot.land,
          .colour = person.colour};
}

void CubeRules::leave(World& /*world*/, Seat seat, tickwire::Departure why) {
  Stage& stage = parts_->stage;
  const Person& person = stage.people.at(seat.id);
  listener_.left(person.name, why);

  parts_->chat.left(person);
  parts_->roster_feed.left(person);
  parts_->wounds.left(seat.id);
  stage.people.remove(seat.id);
  stage.players_moved();
}

void CubeRules::away(World& /*world*/, Seat seat) {
  parts_->stage.people.at(seat.id).score.away = true;
  parts_->stage.players_moved();
}

void CubeRules::back(World& /*world*/, Seat seat) {
  Stage& stage = parts_->stage;
  Person& person = stage.people.at(seat.id);
  person.score.away = false;
  person.safe_until = stage.now + seconds(4);
  stage.players_moved();
}

void CubeRules::act(World& world, Seat seat, const Input& input, const Player& before) {
  Stage& stage = parts_->stage;
  if (parts_->mission && input != Input{}) stage.people.at(seat.id).active_at = stage.now;

  const Player& player = world.player(seat.id);
  if (player.swings != before.swings) parts_->combat.swing(seat);
  if (player.shots != before.shots) parts_->combat.shoot(seat);
  use_gate(stage, seat.id);
}

void CubeRules::step(World& world) {
  Stage& stage = parts_->stage;
  std::optional<Mission>& mission = parts_->mission;
  ++stage.now;
  stage.players_moved();

  for (const EntityId id : parts_->wounds.take_rested()) {
    const Land land = world.player(id).land;
    parts_->wounds.revive(id, mission ? mission->respawn_spot(land) : starting_spot(stage));
  }
  parts_->horde.step();
  if (mission) mission->step();

  parts_->roster_feed.step();
  stage.outbox.flush(world);
}

void CubeRules::hear(World& /*world*/, ClientId client, const Request& request) {
  // So that nobody speaks before they have joined.
  parts_->roster_feed.post_banners();
  parts_->chat.hear(client, request);
}

Status CubeRules::status(World& /*world*/, ClientId client) {
  Status status = mission();
  for (int seat = 0; seat < tickwire::max_seats; ++seat) {
    if (const Person* person = parts_->stage.people.seated(client, seat)) {
      status.shots.at(seat) = person->verdicts;
    }
  }
  return status;
}

}  // namespace cubes
