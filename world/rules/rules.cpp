#include "world/rules/rules.hpp"

#include <fmt/format.h>

#include <utility>

#include "world/rules/admin.hpp"
#include "world/rules/players/joining.hpp"
#include "world/rules/systems.hpp"
#include "world/rules/terrain.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

Listener deaf_listener;

}  // namespace

CubeRules::CubeRules(const Settings& settings, Listener* listener, std::optional<Saved> saved)
    : settings_{settings},
      listener_{listener != nullptr ? *listener : deaf_listener},
      saved_{std::move(saved)} {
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

Changes CubeRules::take_changes() {
  Changes changes{.shape = {settings_.mode, settings_.size, settings_.seed},
                  .bans = parts_->bans.take_changes()};
  parts_->ledger.value().take_changes(changes);
  return changes;
}

Changes CubeRules::take_everything() {
  Ledger& ledger = parts_->ledger.value();
  ledger.all_ground_changed();
  Changes everything = take_changes();
  everything.forgotten.clear();
  everything.players = ledger.players();
  everything.bans = Admin{*this}.bans();
  return everything;
}

Map CubeRules::map() {
  return {clean_text(settings_.name, max_line_bytes), settings_.size};
}

void CubeRules::start(World& world) {
  parts_ = std::make_unique<Parts>(world, listener_, settings_);
  Stage& stage = parts_->stage;

  const bool saves = saved_.has_value();
  Saved saved = std::exchange(saved_, std::nullopt).value_or(Saved{});
  if (saves) parts_->ledger.emplace(stage, parts_->chat, std::move(saved.players));
  parts_->bans.restore(std::move(saved.bans));

  for (const auto& [key, patch] : saved.ground) stage.level.set_patch(key, patch);
  if (saved.ground.empty()) make_terrain(stage.level, settings_.seed);
  if (saved.ground.empty() && saves) parts_->ledger->all_ground_changed();

  if (stage.mode == Mode::coop) parts_->mission.emplace(stage, parts_->wounds, parts_->horde);
}

std::optional<std::string> CubeRules::admit(World& /*world*/, const tickwire::Applicant& who,
                                            const Hello& hello) {
  return refusal(*parts_, hello, who.key, who.address);
}

Player CubeRules::join(World& world, Seat seat, const Hello& hello) {
  return arrive(*parts_, seat, hello, world.connection(seat.client).value());
}

void CubeRules::leave(World& /*world*/, Seat seat, tickwire::Departure why) {
  Stage& stage = parts_->stage;
  const Person& person = stage.people.at(seat.id);
  listener_.left(person.name, why);

  if (parts_->ledger) parts_->ledger->release(person);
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
  if (player.edit_wait == edit_ticks) {
    const std::optional<Tile> tile = edit_target(stage.ground(before.land), before.at, input.aim);
    stage.worked_patches.insert(patch_key(before.land, tile.value()));
  }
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
  stage.outbox.flush(world, stage.people);
}

void CubeRules::hear(World& /*world*/, ClientId client, const Request& request) {
  // So that nobody speaks before they have joined.
  parts_->roster_feed.post_banners();
  parts_->chat.hear(client, request);
}

Status CubeRules::status(World& /*world*/, ClientId client) {
  Status status = mission();
  status.shots = parts_->stage.people.verdicts(client);
  return status;
}

}  // namespace cubes
