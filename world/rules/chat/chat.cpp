#include "world/rules/chat/chat.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "world/shared/text.hpp"

namespace cubes {
namespace {

constexpr int lines_at_once = 5;
constexpr Tick line_ticks = seconds(seconds_between_lines);
// No session outlasts a longer one.
constexpr Tick longest_outage = seconds(72);
// After this much play, every line that waited out an outage has arrived.
constexpr Tick recovery_ticks = seconds(5);

constexpr std::array help{
    "Type to talk to everyone. /say TEXT reaches those in view, and /w NAME TEXT one player.",
    "/party join NAME and /party leave pick your party. /party TEXT or /p TEXT talks to it.",
    "/who lists the players. In the window, /where tells your place."};

struct Split {
  std::string_view first;
  std::string_view rest;
};

Split split_at(std::string_view text, std::size_t space) {
  if (space >= text.size()) return {text, {}};
  return {text.substr(0, space),
          text.substr(std::min(text.find_first_not_of(' ', space), text.size()))};
}

Split first_word(std::string_view text) {
  return split_at(text, text.find(' '));
}

Line line_from(const Person& speaker, Channel channel, std::string_view text, std::string to = {}) {
  return {channel, speaker.seat.id, speaker.name, std::string{text}, std::move(to)};
}

}  // namespace

void Chat::hear(ClientId client, const Request& request) {
  // A partner may have left while their line was under way.
  Person* speaker = stage_.people.seated(client, request.seat);
  if (speaker == nullptr) speaker = stage_.people.seated(client, 0);
  if (speaker == nullptr || !allow(client)) return;
  speaker->active_at = stage_.now;

  const std::string text = clean_text(request.text, request.text.size());
  if (speaker->seat.index != request.seat && text.starts_with('/')) {
    // The first seat has another place and another party.
    refuse(*speaker, "player 2 has left.");
  } else if (!is_utf8(request.text)) {
    refuse(*speaker, "that line is not valid UTF-8.");
  } else if (text.empty()) {
    refuse(*speaker, "that line is empty.");
  } else if (text.size() > max_line_bytes) {
    refuse(*speaker, fmt::format("a line is at most {} bytes.", max_line_bytes));
  } else if (stage_.outbox.busy()) {
    refuse(*speaker, "the chat is too busy. Try again in a moment.");
  } else {
    obey(*speaker, text);
  }
}

void Chat::joined(const Person& person) {
  allowances_.try_emplace(person.seat.client, Allowance{.judged_at = stage_.world.tick()});
}

void Chat::left(const Person& person) {
  forget_membership(person);
  if (person.seat.index == 0) allowances_.erase(person.seat.client);
}

bool Chat::allow(ClientId client) {
  const Tick now = stage_.world.tick();
  Allowance& allowance = allowances_.at(client);
  judge_outage(client, allowance);

  // Lines typed during an outage or a stall arrive together, so each is paid for from when it may
  // have been typed. No moment pays twice, so to fake an outage gains nothing in the long run.
  const Tick typed_at = now - allowance.outage / line_ticks * line_ticks;
  const Tick paid_at = std::max(allowance.paid_at, typed_at) + line_ticks;
  if (paid_at <= now + lines_at_once * line_ticks) {
    allowance.paid_at = paid_at;
    allowance.warned_until = 0;
    return true;
  }

  ++counts_.refused;
  // A flood earns one notice a second, not one a line.
  if (now >= allowance.warned_until) {
    stage_.outbox.notice(client,
                         "Not sent: too fast. You may say five lines at once, then one every 2 s.");
    allowance.warned_until = now + seconds(1);
  }
  return false;
}

void Chat::judge_outage(ClientId client, Allowance& allowance) const {
  const tickwire::CommandCounts counts = stage_.world.connection(client).value().commands;
  const auto commands = static_cast<Tick>(counts.applied + counts.skipped);
  const Tick played = commands - std::exchange(allowance.commands, commands);

  const Tick now = stage_.world.tick();
  const Tick missed = now - std::exchange(allowance.judged_at, now) - played;
  const Tick earlier = played < recovery_ticks ? allowance.outage : 0;
  allowance.outage = std::clamp(earlier + missed, Tick{0}, longest_outage);
}

void Chat::obey(const Person& speaker, std::string_view text) {
  const auto [word, rest] = first_word(text);
  const std::string command = name_key(word);

  if (!text.starts_with('/')) {
    say_to_world(speaker, text);
  } else if (command == "/say" || command == "/s") {
    say_nearby(speaker, rest);
  } else if (command == "/w" || command == "/whisper") {
    whisper(speaker, rest);
  } else if (command == "/party") {
    party_command(speaker, rest);
  } else if (command == "/p") {
    say_to_party(speaker, rest);
  } else if (command == "/who") {
    list_players(speaker);
  } else if (command == "/help") {
    for (const char* line : help) tell(speaker, line);
  } else {
    tell(speaker, fmt::format("There is no command {}. Try /help.", clean_name(word)));
  }
}

void Chat::say_to_world(const Person& speaker, std::string_view text) {
  ++counts_.said;
  stage_.outbox.to_all(line_from(speaker, Channel::world, text));
  stage_.listener.said(speaker.name, text);
}

void Chat::say_nearby(const Person& speaker, std::string_view text) {
  if (text.empty()) return tell(speaker, "Say what? Type /say TEXT.");

  const Player& player = stage_.world.player(speaker.seat.id);
  std::vector<ClientId> listeners{speaker.seat.client};
  stage_.player_grid().near(player.land, player.at, Cubes::view_range, [&](const Grid::Pin& pin) {
    listeners.push_back(stage_.people.at(pin.id).seat.client);
  });
  ++counts_.said;
  stage_.outbox.to_some(std::move(listeners), line_from(speaker, Channel::say, text));
}

void Chat::whisper(const Person& speaker, std::string_view name_and_text) {
  // Names may hold spaces, but no colon. To guess would let "Bo I" read what is meant for Bo.
  const Person* listener = nullptr;
  const Person* rival = nullptr;
  std::string_view text;
  for (std::size_t end = 1; end <= std::min(name_and_text.size(), 2 * max_name_bytes); ++end) {
    const char next = end < name_and_text.size() ? name_and_text[end] : ' ';
    if (next != ' ' && next != ':') continue;

    if (const Person* named = stage_.people.named(name_and_text.substr(0, end))) {
      rival = next == ':' ? nullptr : listener;
      listener = named;
      text = split_at(name_and_text, next == ':' ? end + 1 : end).rest;
    }
    if (next == ':') break;
  }

  if (rival != nullptr) {
    refuse(speaker, fmt::format("is it for {} or {}? Put a colon after the name: /w {}: TEXT",
                                rival->name, listener->name, listener->name));
  } else if (listener == nullptr && !name_and_text.empty()) {
    tell(speaker, fmt::format("Nobody here is called {}. Try /who.",
                              clean_name(first_word(name_and_text).first)));
  } else if (text.empty()) {
    tell(speaker, "Whisper what? Type /w NAME TEXT.");
  } else if (SlowListeners::takes_nothing(stage_.world, listener->seat.client)) {
    refuse(speaker,
           fmt::format("{}'s connection cannot keep up. Try again later.", listener->name));
  } else {
    ++counts_.said;
    stage_.outbox.to_some({speaker.seat.client, listener->seat.client},
                          line_from(speaker, Channel::whisper, text, listener->name));
  }
}

void Chat::list_players(const Person& asker) {
  constexpr int most_lines = 8;
  constexpr std::size_t full_line = max_line_bytes - max_name_bytes - 20;

  const auto& people = stage_.people.all();
  std::string line = fmt::format("{} playing:", people.size());
  std::size_t unlisted = people.size();
  int lines = 1;

  for (const auto& [id, person] : people) {
    if (line.size() > full_line) {
      if (++lines > most_lines) break;
      tell(asker, line);
      line.clear();
    }
    line += fmt::format(" {}{}", person.name, --unlisted > 0 ? "," : "");
  }
  tell(asker, unlisted > 0 ? fmt::format("{} and {} more", line, unlisted) : line);
}

void Chat::party_command(const Person& speaker, std::string_view words) {
  const auto [word, rest] = first_word(words);
  const std::string verb = name_key(word);

  // "/party join me at the gate" is talk: a party's name is one word.
  if (verb == "join" && rest.find(' ') == std::string_view::npos) {
    join_party(speaker, rest);
  } else if (verb == "leave" && rest.empty() && party_of(speaker) != nullptr) {
    leave_party(speaker);
  } else {
    say_to_party(speaker, words);
  }
}

void Chat::say_to_party(const Person& speaker, std::string_view words) {
  const Party* party = party_of(speaker);
  if (party == nullptr) {
    tell(speaker, "You are in no party. Type /party join NAME, with a name of one word.");
  } else if (words.empty()) {
    tell(speaker, fmt::format("You are in party {}, which has {} in it.", party->name,
                              party->members.size()));
  } else {
    ++counts_.said;
    stage_.outbox.to_some(clients_of(*party),
                          line_from(speaker, Channel::party, words, party->name));
  }
}

void Chat::join_party(const Person& person, std::string_view name) {
  const std::string clean = clean_name(name);
  if (clean.empty()) return tell(person, "Join which party? Type /party join NAME.");
  if (party_of(person) != nullptr) leave_party(person);

  const std::string& key = memberships_[person.seat.id] = name_key(clean);
  Party& party = parties_.try_emplace(key, Party{clean, {}}).first->second;
  party.members.insert(person.seat.id);
  tell_party(party, person, "is now in");
}

void Chat::leave_party(const Person& person) {
  tell_party(*party_of(person), person, "is out of");
  forget_membership(person);
}

void Chat::forget_membership(const Person& person) {
  const auto membership = memberships_.extract(person.seat.id);
  if (!membership) return;

  Party& party = parties_.at(membership.mapped());
  party.members.erase(person.seat.id);
  if (party.members.empty()) parties_.erase(membership.mapped());
}

void Chat::tell_party(const Party& party, const Person& about, std::string_view news) {
  std::string text = fmt::format("{} {} party {}.", about.name, news, party.name);
  stage_.outbox.to_some(clients_of(party), {.channel = Channel::notice, .text = std::move(text)});
}

std::string_view Chat::party_name(const Person& person) {
  const Party* party = party_of(person);
  return party != nullptr ? party->name : std::string_view{};
}

Chat::Party* Chat::party_of(const Person& person) {
  const auto membership = memberships_.find(person.seat.id);
  return membership == memberships_.end() ? nullptr : &parties_.at(membership->second);
}

std::vector<ClientId> Chat::clients_of(const Party& party) {
  std::vector<ClientId> clients;
  clients.reserve(party.members.size());
  for (const EntityId id : party.members) clients.push_back(stage_.people.at(id).seat.client);
  return clients;
}

void Chat::tell(const Person& person, std::string text) {
  stage_.outbox.notice(person.seat.client, std::move(text));
}

void Chat::refuse(const Person& speaker, std::string_view why) {
  ++counts_.refused;
  tell(speaker, fmt::format("Not sent: {}", why));
}

}  // namespace cubes
