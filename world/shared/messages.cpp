#include "world/shared/messages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "world/shared/text.hpp"

namespace cubes {
namespace {

using tickwire::BadMessage;

std::string_view from_wire(capnp::Text::Reader text) {
  return {text.begin(), text.size()};
}

capnp::Text::Reader to_wire(const std::string& text) {
  return {text.c_str(), text.size()};
}

std::uint16_t clamp_to_uint16(int value) {
  return static_cast<std::uint16_t>(std::clamp(value, 0, 65535));
}

Member read_one(schema::Member::Reader from) {
  return {EntityId{from.getId()}, from.getColour(),
          clean_text(from_wire(from.getName()), max_name_bytes)};
}

void write_one(const Member& member, schema::Member::Builder to) {
  to.setId(static_cast<std::uint16_t>(member.id));
  to.setColour(member.colour);
  to.setName(to_wire(member.name));
}

Score read_one(schema::Score::Reader from) {
  return {.id = EntityId{from.getId()},
          .ping_ms = from.getPingMs(),
          .points = from.getPoints(),
          .kills = from.getKills(),
          .deaths = from.getDeaths(),
          .away = from.getAway(),
          .ready = from.getReady(),
          .team = read_team(from.getTeam()),
          .killed_by = EntityId{from.getKilledBy()}};
}

void write_one(const Score& score, schema::Score::Builder to) {
  to.setId(static_cast<std::uint16_t>(score.id));
  to.setPingMs(clamp_to_uint16(score.ping_ms));
  to.setPoints(score.points);
  to.setKills(clamp_to_uint16(score.kills));
  to.setDeaths(clamp_to_uint16(score.deaths));
  to.setAway(score.away);
  to.setReady(score.ready);
  to.setTeam(static_cast<schema::Team>(score.team));
  to.setKilledBy(static_cast<std::uint16_t>(score.killed_by));
}

Line read_one(schema::Line::Reader from) {
  if (from.getChannel() > schema::Channel::NAMED) throw BadMessage{"an unknown chat channel"};

  return {.channel = static_cast<ChatChannel>(from.getChannel()),
          .speaker = EntityId{from.getSpeaker()},
          .name = clean_text(from_wire(from.getName()), max_name_bytes),
          .text = clean_text(from_wire(from.getText()), max_line_bytes),
          .to = clean_text(from_wire(from.getTo()), max_name_bytes),
          .skipped = from.getSkipped()};
}

void write_one(const Line& line, schema::Line::Builder to) {
  to.setChannel(static_cast<schema::Channel>(line.channel));
  to.setSpeaker(static_cast<std::uint16_t>(line.speaker));
  to.setName(to_wire(line.name));
  to.setText(to_wire(line.text));
  if (!line.to.empty()) to.setTo(to_wire(line.to));
  to.setSkipped(line.skipped);
}

// Cleans each word separately, so that columns stay aligned.
std::string read_one(capnp::Text::Reader from) {
  std::string_view rest = from_wire(from).substr(0, max_reply_line_bytes);
  std::string line;
  for (std::size_t space = rest.find(' '); space != std::string_view::npos;
       space = rest.find(' ')) {
    line += clean_text(rest.substr(0, space)) + ' ';
    rest.remove_prefix(space + 1);
  }
  return line + clean_text(rest);
}

void write_one(const Reply& reply, schema::Reply::Builder to) {
  auto lines = to.initLines(reply.lines.size());
  for (unsigned i = 0; i < lines.size(); ++i) lines.set(i, to_wire(reply.lines[i]));
  to.setLast(reply.last);
  to.setFailed(reply.failed);
}

template <typename List>
auto read_all(List list) {
  std::vector<decltype(read_one(list[0]))> items;
  for (const auto item : list) items.push_back(read_one(item));
  return items;
}

template <typename Item, typename List>
void write_all(const std::vector<Item>& items, List list) {
  for (unsigned i = 0; i < list.size(); ++i) write_one(items[i], list[i]);
}

}  // namespace

Hello Hello::read(Schema::Reader from) {
  return {.name = std::string{from_wire(from.getName())},
          .colour = from.getWantsColour() ? std::optional{from.getColour()} : std::nullopt,
          .feature_level = from.getFeatureLevel()};
}

void Hello::write(Schema::Builder to) const {
  to.setName(to_wire(name));
  to.setWantsColour(colour.has_value());
  to.setColour(colour.value_or(0));
  to.setFeatureLevel(static_cast<std::uint8_t>(feature_level));
}

Map Map::read(Schema::Reader from) {
  if (from.getSize() < min_size || from.getSize() > max_size) {
    throw BadMessage{"a land whose size is out of range"};
  }
  return {clean_text(from_wire(from.getName()), max_line_bytes), from.getSize(),
          from.getFeatureLevel()};
}

void Map::write(Schema::Builder to) const {
  to.setName(to_wire(name));
  to.setSize(clamp_to_uint16(size));
  to.setFeatureLevel(static_cast<std::uint8_t>(feature_level));
}

Request Request::read(Schema::Reader from) {
  if (from.getSeat() >= tickwire::max_seats) throw BadMessage{"a seat that does not exist"};
  return {std::string{from_wire(from.getText())}, from.getSeat()};
}

void Request::write(Schema::Builder to) const {
  to.setText(to_wire(text));
  to.setSeat(static_cast<std::uint8_t>(seat));
}

std::string to_string(const Line& line) {
  switch (line.channel) {
    case ChatChannel::world:
      return fmt::format("{}: {}", line.name, line.text);
    case ChatChannel::say:
      return fmt::format("[near] {}: {}", line.name, line.text);
    case ChatChannel::party:
      return fmt::format("[party {}] {}: {}", line.to, line.name, line.text);
    case ChatChannel::whisper:
      return fmt::format("[{} to {}] {}", line.name, line.to, line.text);
    case ChatChannel::named:
      return fmt::format("[#{}] {}: {}", line.to, line.name, line.text);
    case ChatChannel::notice:
    case ChatChannel::banner:
      break;
  }
  return line.text;
}

Message Message::read(Schema::Reader from) {
  Message message{.members = read_all(from.getMembers()),
                  .scores = read_all(from.getScores()),
                  .lines = read_all(from.getLines())};
  for (const std::uint16_t id : from.getGone()) message.gone.push_back(EntityId{id});
  if (from.getAdminChanged()) message.admin = from.getAdmin();
  if (from.hasReply()) {
    const schema::Reply::Reader reply = from.getReply();
    message.reply = {read_all(reply.getLines()), reply.getLast(), reply.getFailed()};
  }
  return message;
}

void Message::write(Schema::Builder to) const {
  if (!gone.empty()) {
    auto ids = to.initGone(gone.size());
    for (unsigned i = 0; i < ids.size(); ++i) ids.set(i, static_cast<std::uint16_t>(gone[i]));
  }
  if (!members.empty()) write_all(members, to.initMembers(members.size()));
  if (!scores.empty()) write_all(scores, to.initScores(scores.size()));
  if (!lines.empty()) write_all(lines, to.initLines(lines.size()));
  to.setAdminChanged(admin.has_value());
  to.setAdmin(admin.value_or(false));
  if (reply) write_one(*reply, to.initReply());
}

}  // namespace cubes
