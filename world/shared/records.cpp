#include "world/shared/records.hpp"

#include <algorithm>
#include <limits>

#include "world/shared/messages.hpp"

namespace cubes {
namespace {

using tickwire::BadMessage;

constexpr Fixed wire_step = tile_side / 64;
constexpr Fixed wire_height_step = tile_side / 24;
constexpr int wire_turn_step = 256;

template <typename Wire>
Wire saturated(int value) {
  return static_cast<Wire>(std::clamp<int>(value, 0, std::numeric_limits<Wire>::max()));
}

template <typename Wire>
Wire quantised(Fixed value, Fixed step) {
  return saturated<Wire>((value + step / 2) / step);
}

Land read_land(std::uint8_t land) {
  if (land > static_cast<int>(Land::ashlands)) throw BadMessage{"a land that does not exist"};
  return static_cast<Land>(land);
}

Fixed read_coordinate(Fixed value) {
  if (value < 0 || value > max_size * tile_side)
    throw BadMessage{"a player position outside the land"};
  return value;
}

// Player and Entity have a bit for each team, because an enum would make them a word longer.
Team read_team_bits(auto from) {
  if (from.getRedTeam()) return Team::red;
  return from.getBlueTeam() ? Team::blue : Team::none;
}

void write_match_bits(const auto& record, auto to) {
  to.setRedTeam(record.team == Team::red);
  to.setBlueTeam(record.team == Team::blue);
  to.setShielded(record.shielded);
  to.setReady(record.ready);
}

MatchStatus read_match(schema::Status::Reader from) {
  if (from.getMatchPhase() > schema::MatchPhase::RESULTS) {
    throw BadMessage{"an unknown phase of the match"};
  }
  return {.phase = static_cast<MatchPhase>(from.getMatchPhase()),
          .teams = from.getTeams(),
          .number = from.getMatchNumber(),
          .score_limit = from.getScoreLimit(),
          .seconds_left = from.getMatchSecondsLeft(),
          .seconds_played = from.getMatchSecondsPlayed(),
          .ready = from.getPlayersReady(),
          .needed = from.getPlayersNeeded(),
          .red_score = from.getRedScore(),
          .blue_score = from.getBlueScore(),
          .winning_team = read_team(from.getWinningTeam()),
          .winner = from.getHasWinner() ? std::optional{EntityId{from.getWinner()}} : std::nullopt,
          .radius_tiles = from.getArenaRadius()};
}

void write_match(const MatchStatus& match, schema::Status::Builder to) {
  to.setMatchPhase(static_cast<schema::MatchPhase>(match.phase));
  to.setTeams(match.teams);
  to.setMatchNumber(saturated<std::uint16_t>(match.number));
  to.setScoreLimit(saturated<std::uint16_t>(match.score_limit));
  to.setMatchSecondsLeft(saturated<std::uint16_t>(match.seconds_left));
  to.setMatchSecondsPlayed(saturated<std::uint16_t>(match.seconds_played));
  to.setPlayersReady(saturated<std::uint16_t>(match.ready));
  to.setPlayersNeeded(saturated<std::uint16_t>(match.needed));
  to.setRedScore(saturated<std::uint16_t>(match.red_score));
  to.setBlueScore(saturated<std::uint16_t>(match.blue_score));
  to.setWinningTeam(static_cast<schema::Team>(match.winning_team));
  to.setHasWinner(match.winner.has_value());
  to.setWinner(static_cast<std::uint16_t>(match.winner.value_or(EntityId{})));
  to.setArenaRadius(saturated<std::uint8_t>(match.radius_tiles));
}

}  // namespace

Team read_team(schema::Team team) {
  if (team > schema::Team::BLUE) throw BadMessage{"a team that does not exist"};
  return static_cast<Team>(team);
}

Input Input::read(Schema::Reader from) {
  return {.heading = from.getHeading(),
          .aim = from.getAim(),
          .walk = from.getWalk(),
          .run = from.getRun(),
          .jump = from.getJump(),
          .swing = from.getSwing(),
          .shoot = from.getShoot(),
          .dig = from.getDig(),
          .raise = from.getRaise()};
}

void Input::write(Schema::Builder to) const {
  to.setHeading(walk ? heading : 0);
  to.setAim(aims() ? aim : 0);
  to.setWalk(walk);
  to.setRun(run);
  to.setJump(jump);
  to.setSwing(swing);
  to.setShoot(shoot);
  to.setDig(dig);
  to.setRaise(raise);
}

Player Player::read(Schema::Reader from) {
  return {.at = {read_coordinate(from.getX()), from.getY(), read_coordinate(from.getZ())},
          .rise = from.getRise(),
          .push_x = from.getPushX(),
          .push_z = from.getPushZ(),
          .facing = from.getFacing(),
          .rapid_ticks = from.getRapidTicks(),
          .attack_wait = from.getAttackWait(),
          .edit_wait = from.getEditWait(),
          .swings = from.getSwings(),
          .shots = from.getShots(),
          .hurts = from.getHurts(),
          .shoves = from.getShoves(),
          .warp = from.getWarp(),
          .land = read_land(from.getLand()),
          .health = from.getHealth(),
          .colour = from.getColour(),
          .team = read_team_bits(from),
          .shielded = from.getShielded(),
          .ready = from.getReady()};
}

void Player::write(Schema::Builder to) const {
  to.setX(at.x);
  to.setZ(at.z);
  to.setY(static_cast<std::int16_t>(at.y));
  to.setRise(static_cast<std::int16_t>(rise));
  to.setPushX(static_cast<std::int16_t>(push_x));
  to.setPushZ(static_cast<std::int16_t>(push_z));
  to.setFacing(facing);
  to.setRapidTicks(rapid_ticks);
  to.setAttackWait(attack_wait);
  to.setEditWait(edit_wait);
  to.setSwings(swings);
  to.setShots(shots);
  to.setHurts(hurts);
  to.setShoves(shoves);
  to.setWarp(warp);
  to.setLand(static_cast<std::uint8_t>(land));
  to.setHealth(health);
  to.setColour(colour);
  write_match_bits(*this, to);
}

Entity Entity::read(Schema::Reader from) {
  if (from.getKind() > schema::Kind::SPARK) throw BadMessage{"an entity of an unknown kind"};

  const auto kind = static_cast<Kind>(from.getKind());
  return {.at = {from.getX() * wire_step, from.getY() * wire_height_step, from.getZ() * wire_step},
          .facing = static_cast<Angle>(from.getFacing() * wire_turn_step),
          .swings = from.getSwings(),
          .shots = from.getShots(),
          .kind = kind,
          .land = read_land(from.getLand()),
          .warp = from.getWarp(),
          .health = static_cast<std::uint8_t>(std::min<int>(from.getHealth(), max_health(kind))),
          .hurts = from.getHurts(),
          .colour = from.getColour(),
          .winding_up = from.getWindingUp(),
          .rapid = from.getRapid(),
          .team = read_team_bits(from),
          .shielded = from.getShielded(),
          .ready = from.getReady()};
}

void Entity::write(Schema::Builder to) const {
  to.setX(quantised<std::uint16_t>(at.x, wire_step));
  to.setZ(quantised<std::uint16_t>(at.z, wire_step));
  to.setY(quantised<std::uint8_t>(at.y, wire_height_step));
  to.setFacing(static_cast<std::uint8_t>((facing + wire_turn_step / 2) / wire_turn_step));
  to.setSwings(swings);
  to.setShots(shots);
  to.setKind(static_cast<schema::Kind>(kind));
  to.setLand(static_cast<std::uint8_t>(land));
  to.setWarp(warp);
  to.setHealth(health);
  to.setHurts(hurts);
  to.setColour(colour);
  to.setWindingUp(winding_up);
  to.setRapid(rapid);
  write_match_bits(*this, to);
}

void Patch::set_height(Tile tile, Height height) {
  const unsigned shift = index(tile) % 16 * 4;
  std::uint64_t& word = heights[index(tile) / 16];
  word = (word & ~(std::uint64_t{15} << shift)) | static_cast<std::uint64_t>(height) << shift;
}

Patch Patch::read(Schema::Reader from) {
  return {{from.getHeights0(), from.getHeights1(), from.getHeights2(), from.getHeights3()},
          from.getWorked()};
}

void Patch::write(Schema::Builder to) const {
  to.setHeights0(heights[0]);
  to.setHeights1(heights[1]);
  to.setHeights2(heights[2]);
  to.setHeights3(heights[3]);
  to.setWorked(worked_tiles);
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
  if (from.getPhase() > schema::Phase::LOST) throw BadMessage{"an unknown phase of the mission"};

  return {.phase = static_cast<Phase>(from.getPhase()),
          .round = from.getRound(),
          .danger = from.getDanger(),
          .lives = from.getLives(),
          .at_beacon = from.getAtBeacon(),
          .needed = from.getNeeded(),
          .seconds_left = from.getSecondsLeft(),
          .round_seconds = from.getRoundSeconds(),
          .shots = {{{from.getJudged0(), from.getHits0(), from.getLate0()},
                     {from.getJudged1(), from.getHits1(), from.getLate1()}}},
          .match = read_match(from)};
}

void Status::write(Schema::Builder to) const {
  to.setPhase(static_cast<schema::Phase>(phase));
  to.setRound(saturated<std::uint16_t>(round));
  to.setDanger(saturated<std::uint8_t>(danger));
  to.setLives(saturated<std::uint16_t>(lives));
  to.setAtBeacon(saturated<std::uint16_t>(at_beacon));
  to.setNeeded(saturated<std::uint16_t>(needed));
  to.setSecondsLeft(saturated<std::uint8_t>(seconds_left));
  to.setRoundSeconds(saturated<std::uint16_t>(round_seconds));
  to.setJudged0(shots[0].judged);
  to.setHits0(shots[0].hits);
  to.setLate0(shots[0].late);
  to.setJudged1(shots[1].judged);
  to.setHits1(shots[1].hits);
  to.setLate1(shots[1].late);
  write_match(match, to);
}

}  // namespace cubes
