#include "world/rules/chat/chat.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "world/rules/chat/words.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

constexpr int burst_lines = 5;
constexpr Tick line_interval_ticks = seconds(seconds_between_lines);
// No session survives a longer outage.
constexpr Tick max_outage_ticks = seconds(72);
// After this many ticks of commands, every line that an outage delayed has arrived.
constexpr Tick outage_recovery_ticks = seconds(5);

constexpr std::array help_lines{
    "Type to talk to everyone. /say TEXT reaches those in view, and /w NAME TEXT one player.",
    "/party join NAME and /party leave pick your party. /party TEXT or /p TEXT talks to it.",
    "/join NAME and /leave NAME pick channels, and /channels lists them. /c NAME TEXT talks to "
    "one.",
    "/ignore NAME hides a player's chat from you, and /unignore NAME shows it again.",
    "In the arena's warm-up, /unready says that you are not ready after all.",
    "/who lists the players. In the window, /where tells your place."};

Line make_line(const Profile& speaker, ChatChannel channel, std::string_view text,
               std::string to = {}) {
  return {channel, speaker.seat.id, speaker.name, std::string{text}, std::move(to)};
}

}  // namespace

void Chat::on_request(ClientId client, const Request& request) {
  // A partner may have left while their line was in flight.
  Profile* speaker = context_.profiles.find_by_seat(client, request.seat);
  if (speaker == nullptr) speaker = context_.profiles.find_by_seat(client, 0);
  if (speaker == nullptr || !check_rate_limit(client)) return;
  speaker->last_active_at = context_.now;

  const std::string text = clean_text(request.text);
  if (speaker->seat.index != request.seat && text.starts_with('/')) {
    // Do not run the command as the first seat, whose position and party are different.
    refuse(*speaker, "player 2 has left.");
  } else if (!is_utf8(request.text)) {
    refuse(*speaker, "that line is not valid UTF-8.");
  } else if (text.empty()) {
    refuse(*speaker, "that line is empty.");
  } else if (text.size() > max_line_bytes) {
    refuse(*speaker, fmt::format("a line is at most {} bytes.", max_line_bytes));
  } else if (context_.chat_queue.busy()) {
    refuse(*speaker, "the chat is too busy. Try again in a moment.");
  } else {
    handle_line(*speaker, text);
  }
}

void Chat::on_join(const Profile& profile) {
  rate_limits_.try_emplace(profile.seat.client,
                           RateLimitState{.measured_at = context_.world.tick()});
  if (profile.seat.index > 0) return;
  for (const std::string& line : motd_) notify(profile, line);
}

void Chat::set_motd(const std::vector<std::string>& lines) {
  if (std::exchange(motd_, lines) == lines) return;
  for (const std::string& line : lines) {
    context_.chat_queue.broadcast({.channel = ChatChannel::notice, .text = line});
  }
}

const Mute* Chat::mute_of(const Profile& profile) const {
  return mutes_.all().empty() ? nullptr : mutes_.find(identity_of(profile.name, profile.key));
}

void Chat::on_leave(const Profile& profile) {
  leave_groups(profile);
  if (profile.seat.index > 0) return;
  rate_limits_.erase(profile.seat.client);
  ignore_lists_.clear(profile.seat.client);
}

void Chat::leave_groups(const Profile& profile) {
  parties_.leave_all(profile.seat.id);
  channels_.leave_all(profile.seat.id);
}

bool Chat::check_rate_limit(ClientId client) {
  const Tick now = context_.world.tick();
  RateLimitState& limit = rate_limits_.at(client);
  update_outage(client, limit);

  // Lines typed during an outage or a stall arrive together, so each line is charged from the
  // earliest time at which it could have been typed. No period earns tokens twice, so faking an
  // outage does not raise the long-run rate.
  const Tick typed_at = now - limit.outage_ticks / line_interval_ticks * line_interval_ticks;
  const Tick refilled_at = std::max(limit.refilled_at, typed_at) + line_interval_ticks;
  if (refilled_at <= now + burst_lines * line_interval_ticks) {
    limit.refilled_at = refilled_at;
    limit.next_warning_at = 0;
    return true;
  }

  ++counts_.refused;
  // Send at most one notice per second, however many lines are refused.
  if (now >= limit.next_warning_at) {
    context_.chat_queue.notice(
        client, "Not sent: too fast. You may say five lines at once, then one every 2 s.");
    limit.next_warning_at = now + seconds(1);
  }
  return false;
}

void Chat::update_outage(ClientId client, RateLimitState& limit) const {
  const tickwire::CommandCounts counts = context_.world.connection(client).value().commands;
  const auto commands = static_cast<Tick>(counts.applied + counts.skipped);
  const Tick new_commands = commands - std::exchange(limit.commands, commands);

  const Tick now = context_.world.tick();
  const Tick missing_commands = now - std::exchange(limit.measured_at, now) - new_commands;
  const Tick carried_over = new_commands < outage_recovery_ticks ? limit.outage_ticks : 0;
  limit.outage_ticks = std::clamp(carried_over + missing_commands, Tick{0}, max_outage_ticks);
}

void Chat::handle_line(const Profile& speaker, std::string_view text) {
  const auto [word, rest] = first_word(text);
  const std::string command = name_key(word);

  if (!text.starts_with('/')) {
    say_to_world(speaker, text);
  } else if (command == "/say" || command == "/s") {
    say_nearby(speaker, rest);
  } else if (command == "/w" || command == "/whisper") {
    whisper(speaker, rest);
  } else if (command == "/party") {
    handle_party_command(speaker, rest);
  } else if (command == "/p") {
    say_to_party(speaker, rest);
  } else if (command == "/join") {
    join_channel(speaker, rest);
  } else if (command == "/leave") {
    leave_channel(speaker, rest);
  } else if (command == "/c" || command == "/channel") {
    say_to_channel(speaker, first_word(rest).first, first_word(rest).rest);
  } else if (command == "/channels") {
    list_channels(speaker);
  } else if (command == "/ignore") {
    ignore(speaker, rest);
  } else if (command == "/unignore") {
    unignore(speaker, rest);
  } else if (command == "/unready") {
    const bool was_ready = std::exchange(context_.profiles.at(speaker.seat.id).match.ready, false);
    notify(speaker, was_ready ? "You are no longer ready. To get ready, enter the ring again."
                              : "You are not waiting for a match.");
  } else if (command == "/who") {
    list_players(speaker);
  } else if (command == "/admin") {
    refuse_admin_command(speaker);
  } else if (command == "/help") {
    for (const char* line : help_lines) notify(speaker, line);
  } else if (channels_.find(speaker.seat.id, word.substr(1)) != nullptr) {
    say_to_channel(speaker, word.substr(1), rest);
  } else {
    notify(speaker, fmt::format("There is no command {}. Try /help.", clean_name(word)));
  }
}

void Chat::say_to_world(const Profile& speaker, std::string_view text) {
  if (refuse_if_muted(speaker)) return;
  ++counts_.said;
  context_.chat_queue.broadcast(make_line(speaker, ChatChannel::world, text),
                                ignore_lists_.clients_ignoring(speaker));
  context_.listener.said(speaker.name, text);
}

void Chat::say_nearby(const Profile& speaker, std::string_view text) {
  if (text.empty()) return notify(speaker, "Say what? Type /say TEXT.");

  const Player& player = context_.world.player(speaker.seat.id);
  std::vector<ClientId> listeners{speaker.seat.client};
  context_.player_grid().for_each_near(
      player.land, player.at, Cubes::view_range,
      [&](const auto& item) { listeners.push_back(context_.profiles.at(item.id).seat.client); });
  say_to(std::move(listeners), speaker, ChatChannel::say, text);
}

void Chat::whisper(const Profile& speaker, std::string_view name_and_text) {
  // Names may contain spaces, but not colons. If two names match, refuse rather than guess: a
  // player named "Bo I" could otherwise receive "/w Bo I have the key".
  const Profile* listener = nullptr;
  const Profile* shorter_match = nullptr;
  std::string_view text;
  for (std::size_t end = 1; end <= std::min(name_and_text.size(), 2 * max_name_bytes); ++end) {
    const char next = end < name_and_text.size() ? name_and_text[end] : ' ';
    if (next != ' ' && next != ':') continue;

    if (const Profile* match = context_.profiles.find_by_name(name_and_text.substr(0, end))) {
      shorter_match = next == ':' ? nullptr : listener;
      listener = match;
      text = split_at(name_and_text, next == ':' ? end + 1 : end).rest;
    }
    if (next == ':') break;
  }

  if (shorter_match != nullptr) {
    refuse(speaker, fmt::format("is it for {} or {}? Put a colon after the name: /w {}: TEXT",
                                shorter_match->name, listener->name, listener->name));
  } else if (listener == nullptr && !name_and_text.empty()) {
    notify(speaker, fmt::format("Nobody here is called {}. Try /who.",
                                clean_name(first_word(name_and_text).first)));
  } else if (text.empty()) {
    notify(speaker, "Whisper what? Type /w NAME TEXT.");
  } else if (SlowListeners::is_backlog_full(context_.world, listener->seat.client)) {
    refuse(speaker,
           fmt::format("{}'s connection cannot keep up. Try again later.", listener->name));
  } else {
    say_to({speaker.seat.client, listener->seat.client}, speaker, ChatChannel::whisper, text,
           listener->name);
  }
}

void Chat::say_to(std::vector<ClientId> listeners, const Profile& speaker, ChatChannel channel,
                  std::string_view text, std::string to) {
  if (refuse_if_muted(speaker)) return;
  ++counts_.said;
  context_.chat_queue.send_to(std::move(listeners),
                              make_line(speaker, channel, text, std::move(to)),
                              ignore_lists_.clients_ignoring(speaker));
}

void Chat::list_players(const Profile& asker) {
  constexpr int max_lines = 8;
  constexpr std::size_t wrap_bytes = max_line_bytes - max_name_bytes - 20;

  const auto& profiles = context_.profiles.all();
  std::string line = fmt::format("{} playing:", profiles.size());
  std::size_t unlisted = profiles.size();
  int lines = 1;

  for (const auto& [id, profile] : profiles) {
    if (line.size() > wrap_bytes) {
      if (++lines > max_lines) break;
      notify(asker, line);
      line.clear();
    }
    line += fmt::format(" {}{}", profile.name, --unlisted > 0 ? "," : "");
  }
  notify(asker, unlisted > 0 ? fmt::format("{} and {} more", line, unlisted) : line);
}

void Chat::ignore(const Profile& listener, std::string_view name) {
  const ClientId client = listener.seat.client;
  const Profile* speaker = context_.profiles.find_by_name(name);
  if (name.empty()) {
    const std::vector<std::string> names = ignore_lists_.names(client);
    notify(listener, fmt::format("You are ignoring {}{}. Type /ignore NAME or /unignore NAME.",
                                 names.empty() ? "nobody" : "", fmt::join(names, ", ")));
  } else if (speaker == nullptr) {
    notify(listener, fmt::format("Nobody here is called {}. Try /who.", clean_name(name)));
  } else if (speaker->seat.client == client) {
    notify(listener, "You cannot ignore yourself.");
  } else if (!ignore_lists_.add(client, *speaker)) {
    notify(listener, fmt::format("You can ignore at most {} players.", IgnoreLists::max_ignored));
  } else {
    notify(listener, fmt::format("You are ignoring {0}, until you leave or type /unignore {0}.",
                                 speaker->name));
  }
}

void Chat::unignore(const Profile& listener, std::string_view name) {
  if (name.empty()) return ignore(listener, name);
  const bool removed =
      ignore_lists_.remove(listener.seat.client, name, context_.profiles.find_by_name(name));
  notify(listener,
         fmt::format("You are {} ignoring {}.", removed ? "no longer" : "not", clean_name(name)));
}

void Chat::notify(const Profile& profile, std::string_view text) {
  for (std::string& part : wrap_text(text, max_line_bytes)) {
    context_.chat_queue.notice(profile.seat.client, std::move(part));
  }
}

bool Chat::refuse_if_muted(const Profile& speaker) {
  const Mute* mute = mute_of(speaker);
  if (mute != nullptr) refuse(speaker, "you are " + describe_mute(*mute, context_.wall_time));
  return mute != nullptr;
}

// An admin's commands go to RemoteConsole, and never reach the chat.
void Chat::refuse_admin_command(const Profile& speaker) {
  context_.listener.refused_admin(speaker.name);
  notify(speaker, context_.world.connection(speaker.seat.client).value().encrypted
                      ? "You are not an admin here."
                      : "Admin commands need an encrypted connection. Update your client.");
}

void Chat::refuse(const Profile& speaker, std::string_view why) {
  ++counts_.refused;
  notify(speaker, fmt::format("Not sent: {}", why));
}

}  // namespace cubes
