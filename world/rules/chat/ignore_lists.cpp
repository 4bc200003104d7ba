#include "world/rules/chat/ignore_lists.hpp"

#include <algorithm>

namespace cubes {

bool IgnoreLists::add(ClientId client, const Profile& speaker) {
  const Identity who = identity_of(speaker.name, speaker.key);
  auto& list = lists_[client];
  if (list.size() >= max_ignored && !list.contains(who)) return false;

  list[who] = speaker.name;
  ignored_by_[who].insert(client);
  return true;
}

bool IgnoreLists::remove(ClientId client, std::string_view name, const Profile* current) {
  auto& list = lists_[client];
  auto found = std::ranges::find(list, name_key(name),
                                 [](const auto& entry) { return name_key(entry.second); });
  if (found == list.end() && current != nullptr) {
    found = list.find(identity_of(current->name, current->key));
  }
  if (found == list.end()) return false;

  remove_from_index(client, found->first);
  list.erase(found);
  return true;
}

void IgnoreLists::clear(ClientId client) {
  const auto list = lists_.extract(client);
  if (!list) return;
  for (const auto& [who, name] : list.mapped()) remove_from_index(client, who);
}

std::vector<std::string> IgnoreLists::names(ClientId client) const {
  std::vector<std::string> names;
  if (const auto list = lists_.find(client); list != lists_.end()) {
    for (const auto& [who, name] : list->second) names.push_back(name);
  }
  return names;
}

std::vector<ClientId> IgnoreLists::clients_ignoring(const Profile& speaker) const {
  const auto found = ignored_by_.find(identity_of(speaker.name, speaker.key));
  if (found == ignored_by_.end()) return {};

  std::vector<ClientId> clients{found->second.begin(), found->second.end()};
  std::erase(clients, speaker.seat.client);
  return clients;
}

void IgnoreLists::remove_from_index(ClientId client, const Identity& who) {
  std::set<ClientId>& clients = ignored_by_.at(who);
  clients.erase(client);
  if (clients.empty()) ignored_by_.erase(who);
}

}  // namespace cubes
