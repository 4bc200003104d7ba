#include "world/shared/records.hpp"

#include <algorithm>

namespace cubes {
namespace {

using tickwire::read_fields;
using tickwire::write_fields;

// Player and Entity have a bit for each team, because an enum would make them a word longer.
Team read_team_bits(auto from) {
  if (from.getRedTeam()) return Team::red;
  return from.getBlueTeam() ? Team::blue : Team::none;
}

void write_team_bits(Team team, auto to) {
  to.setRedTeam(team == Team::red);
  to.setBlueTeam(team == Team::blue);
}

}  // namespace

Input Input::read(Schema::Reader from) {
  Input input;
  read_fields(input, from);
  return input;
}

void Input::write(Schema::Builder to) const {
  write_fields(*this, to);
  if (!walk) to.setHeading(0);
  if (!aims()) to.setAim(0);
}

Player Player::read(Schema::Reader from) {
  Player player;
  read_fields(player, from);
  player.team = read_team_bits(from);
  return player;
}

void Player::write(Schema::Builder to) const {
  write_fields(*this, to);
  write_team_bits(team, to);
}

Entity Entity::read(Schema::Reader from) {
  Entity entity;
  read_fields(entity, from);
  entity.health = static_cast<std::uint8_t>(std::min<int>(entity.health, max_health(entity.kind)));
  entity.team = read_team_bits(from);
  return entity;
}

void Entity::write(Schema::Builder to) const {
  write_fields(*this, to);
  write_team_bits(team, to);
}

void Patch::set_height(Tile tile, Height height) {
  const unsigned shift = index(tile) % 16 * 4;
  std::uint64_t& word = heights[index(tile) / 16];
  word = (word & ~(std::uint64_t{15} << shift)) | static_cast<std::uint64_t>(height) << shift;
}

ShotResult ShotResults::of(std::uint8_t shot) const {
  const auto age = static_cast<std::uint8_t>(judged - shot);
  if (age >= 32) return ShotResult::unknown;
  if ((hits >> age & 1) != 0) return ShotResult::hit;
  return (late >> age & 1) != 0 ? ShotResult::late : ShotResult::missed;
}

void ShotResults::add(std::uint8_t shot, ShotResult result) {
  judged = shot;
  hits = hits << 1 | (result == ShotResult::hit ? 1 : 0);
  late = late << 1 | (result == ShotResult::late ? 1 : 0);
}

Status Status::read(Schema::Reader from) {
  Status status;
  read_fields(status, from);
  read_fields(status.match, from);
  if (from.getHasWinner()) status.match.winner = EntityId{from.getWinner()};
  return status;
}

void Status::write(Schema::Builder to) const {
  write_fields(*this, to);
  write_fields(match, to);
  to.setHasWinner(match.winner.has_value());
  to.setWinner(static_cast<std::uint16_t>(match.winner.value_or(EntityId{})));
}

}  // namespace cubes
