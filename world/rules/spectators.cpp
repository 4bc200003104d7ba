#include "world/rules/spectators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "world/shared/text.hpp"

namespace cubes {

void Spectators::on_admit(const tickwire::Address& address, std::string name) {
  admitted_.push_back({address, std::move(name)});
}

bool Spectators::on_request(ClientId client) {
  add_admitted();
  const auto found = entries_.find(client);
  if (found == entries_.end()) return false;

  if (context_.now >= found->second.next_notice_at) {
    found->second.next_notice_at = context_.now + seconds(1);
    context_.chat_queue.notice(client, "Not sent: spectators cannot chat or use commands.");
  }
  return true;
}

void Spectators::step() {
  add_admitted();
  std::erase_if(entries_, [&](const auto& entry) {
    if (context_.world.connection(entry.first)) return false;
    context_.listener.spectator_left(entry.second.name);
    return true;
  });
}

// An applicant has no client id yet, so the address tells which new client has which name.
void Spectators::add_admitted() {
  if (admitted_.empty()) return;

  for (const ClientId client : context_.world.clients_without_player()) {
    const auto connection = context_.world.connection(client);
    if (!connection || !connection->spectator || entries_.contains(client)) continue;

    const auto applicant = std::ranges::find(admitted_, connection->address, &Applicant::address);
    const std::string name{applicant != admitted_.end() ? applicant->name : default_name};
    entries_[client] = {++last_number_, name};
    context_.listener.spectator_joined(name, *connection);
    for (const std::string& line : chat_.motd()) context_.chat_queue.notice(client, line);
  }
  admitted_.clear();
}

std::vector<SpectatorInfo> Spectators::all() const {
  std::vector<SpectatorInfo> all;
  for (const auto& [client, entry] : entries_) {
    if (const auto connection = context_.world.connection(client)) {
      all.push_back({client, fmt::format("[s{}]", entry.number), entry.name, *connection});
    }
  }
  return all;
}

std::vector<SpectatorInfo> Spectators::find(std::string_view name_or_label) const {
  const std::string key = name_key(name_or_label);
  std::vector<SpectatorInfo> found = all();
  std::erase_if(found, [&](const SpectatorInfo& spectator) {
    return spectator.label != key && name_key(spectator.name) != key;
  });
  return found;
}

}  // namespace cubes
