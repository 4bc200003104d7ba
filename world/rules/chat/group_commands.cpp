// The part of Chat that handles parties and named channels. A player is in one party at most, whose
// members are told who comes and goes. Channels are for larger crowds, so they have no such
// notices.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "world/rules/chat/chat.hpp"
#include "world/rules/chat/words.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

constexpr std::size_t max_channels_listed = 20;

// Players see a channel as #trade, and may type it that way.
std::string channel_name(std::string_view typed) {
  return clean_name(typed.substr(std::min(typed.find_first_not_of('#'), typed.size())));
}

}  // namespace

void Chat::handle_party_command(const Profile& speaker, std::string_view words) {
  const auto [word, rest] = first_word(words);
  const std::string verb = name_key(word);

  // A party's name is one word, so "/party join me at the gate" is a chat line.
  if (verb == "join" && rest.find(' ') == std::string_view::npos) {
    join_party(speaker, rest);
  } else if (verb == "leave" && rest.empty() && party_of(speaker) != nullptr) {
    leave_party(speaker);
  } else {
    say_to_party(speaker, words);
  }
}

void Chat::say_to_party(const Profile& speaker, std::string_view words) {
  const Group* party = party_of(speaker);
  if (party == nullptr) {
    notify(speaker, "You are in no party. Type /party join NAME, with a name of one word.");
  } else if (words.empty()) {
    notify(speaker, fmt::format("You are in party {}, which has {} in it.", party->name,
                                party->members.size()));
  } else {
    say_to(clients_of(*party), speaker, ChatChannel::party, words, party->name);
  }
}

void Chat::join_party(const Profile& profile, std::string_view name) {
  const std::string clean = clean_name(name);
  if (clean.empty()) return notify(profile, "Join which party? Type /party join NAME.");
  if (party_of(profile) != nullptr) leave_party(profile);

  notify_party(parties_.join(profile.seat.id, clean), profile, "is now in");
}

void Chat::leave_party(const Profile& profile) {
  notify_party(*party_of(profile), profile, "is out of");
  parties_.leave_all(profile.seat.id);
}

// A muted or ignored player could otherwise flood a party by joining and leaving it.
void Chat::notify_party(const Group& party, const Profile& subject, std::string_view change) {
  std::string text = fmt::format("{} {} party {}.", subject.name, change, party.name);
  if (mute_of(subject) != nullptr) return notify(subject, text);
  context_.chat_queue.send_to(clients_of(party),
                              {.channel = ChatChannel::notice, .text = std::move(text)},
                              ignore_lists_.clients_ignoring(subject));
}

std::string_view Chat::party_name(const Profile& profile) const {
  const Group* party = party_of(profile);
  return party != nullptr ? party->name : std::string_view{};
}

const Chat::Group* Chat::party_of(const Profile& profile) const {
  const std::vector<const Group*> parties = parties_.groups_of(profile.seat.id);
  return parties.empty() ? nullptr : parties.front();
}

void Chat::join_channel(const Profile& profile, std::string_view typed) {
  const EntityId id = profile.seat.id;
  const std::string name = channel_name(typed);
  if (name.empty() || name.find(' ') != std::string::npos) {
    return notify(profile, "Join which channel? Type /join NAME, with a name of one word.");
  }
  if (channels_.find(id, name) == nullptr &&
      channels_.groups_of(id).size() >= max_channels_per_player) {
    return notify(profile, fmt::format("You can be in at most {} channels. Type /leave NAME first.",
                                       max_channels_per_player));
  }

  const Group& channel = channels_.join(id, name);
  notify(profile, fmt::format("You are in #{0}, which has {1} in it. Type /c {0} TEXT to talk.",
                              channel.name, channel.members.size()));
}

void Chat::leave_channel(const Profile& profile, std::string_view typed) {
  if (typed.empty()) return notify(profile, "Leave which channel? Type /leave NAME.");
  if (const Group* channel = find_channel_or_explain(profile, typed)) {
    notify(profile, fmt::format("You have left #{}.", channel->name));
    channels_.leave(profile.seat.id, *channel);
  }
}

void Chat::say_to_channel(const Profile& speaker, std::string_view typed, std::string_view text) {
  if (text.empty()) return notify(speaker, "Say what, and where? Type /c CHANNEL TEXT.");
  if (const Group* channel = find_channel_or_explain(speaker, typed)) {
    say_to(clients_of(*channel), speaker, ChatChannel::named, text, channel->name);
  }
}

const Chat::Group* Chat::find_channel_or_explain(const Profile& profile, std::string_view typed) {
  const std::string name = channel_name(typed);
  const Group* channel = channels_.find(profile.seat.id, name);
  if (channel == nullptr) {
    notify(profile,
           fmt::format("You are not in #{}. /channels lists yours, and /join joins one.", name));
  }
  return channel;
}

void Chat::list_channels(const Profile& asker) {
  const std::vector<const Group*> own = channels_.groups_of(asker.seat.id);
  const std::vector<const Group*> others =
      channels_.largest_without(asker.seat.id, max_channels_listed);

  const auto describe = [](const std::vector<const Group*>& channels) {
    std::vector<std::string> items;
    items.reserve(channels.size());
    for (const Group* channel : channels) {
      items.push_back(fmt::format("#{} ({})", channel->name, channel->members.size()));
    }
    return items.empty() ? "none" : fmt::to_string(fmt::join(items, ", "));
  };
  notify(asker, fmt::format("Your channels: {}. Others: {}.", describe(own), describe(others)));
}

std::string Chat::channel_names(const Profile& profile) const {
  std::string names;
  for (const Group* channel : channels_.groups_of(profile.seat.id)) {
    names += (names.empty() ? "" : " ") + channel->name;
  }
  return names;
}

void Chat::join_channels(const Profile& profile, std::string_view names) {
  for (Split next = first_word(names); !next.first.empty(); next = first_word(next.rest)) {
    join_channel(profile, next.first);
  }
}

std::vector<ClientId> Chat::clients_of(const Group& group) {
  std::vector<ClientId> clients;
  clients.reserve(group.members.size());
  for (const EntityId id : group.members) clients.push_back(context_.profiles.at(id).seat.client);
  return clients;
}

}  // namespace cubes
